import type { IsKnown } from '../../../ai/privacy/known-numbers.ts';

const SHORTEST = 7;
const LONGEST = 20;

/** Whether the digits of a text spell a known number, whatever stands before, between or after them. */
export function holdsKnownNumber(text: string, isKnown: IsKnown): boolean {
  const digits = text.replace(/\D/g, '');
  for (let start = 0; start < digits.length; start++) {
    for (let end = start + SHORTEST; end <= Math.min(digits.length, start + LONGEST); end++) {
      const number = digits.slice(start, end);
      if (isKnown(number) || isKnown(`62${number}`)) return true;
    }
  }
  return false;
}
