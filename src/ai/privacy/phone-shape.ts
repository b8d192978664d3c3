/** A stretch of text that starts with a plus or a digit and ends with a digit, in plain digits, and what stands around it. */
export interface Candidate {
  readonly before: string;
  readonly written: string;
  readonly after: string;
}

const INDONESIAN_MOBILE = /^(?:0|\+?620?|00620?)8[1-9]\d{7,10}$/;
const INTERNATIONAL = /^\+[1-9]\d{9,14}$/;
const OTHER_LABEL = /(?:\b(?:rp|idr|usd|isbn(?:-1[03])?)[.:]?|[$€£¥]) ?\+?$/i;
const THOUSANDS = /^\+?\d{1,3}([. ])\d{3}(?:\1\d{3})+$/;
/** Any other dot is a decimal point. */
const DOTTED = /^(?:\+?\d+\)?[. ]\d+|08\d\d)(?:\.\d+)+$/;
const ROUND = /0{4}$/;
/** A card number or a NIK. */
const FOUR_FOURS = /(?<!\d[ ./-]?)\d{4}([ .-])\d{4}\1\d{4}\1\d{4}(?![ .-]?\d)/;
const HASH_OR_UUID = /[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Whether people would write a phone number like this. The digits alone do not tell: many dates and amounts have them too. */
export function looksLikeAPhone(candidate: Candidate): boolean {
  const number = candidate.written.replace(/[^+\d]/g, '');
  if (!INDONESIAN_MOBILE.test(number) && !INTERNATIONAL.test(number)) return false;
  return isGroupedLikeAPhone(candidate, number) && !belongsToAnotherNumber(candidate, number);
}

function isGroupedLikeAPhone({ before, written, after }: Candidate, number: string): boolean {
  const [first = 0, ...rest] = (written.match(/\d+/g) ?? []).map((group) => group.length);
  // What follows a whole number after a space is something else: "0812-3456-789 85".
  const head = /^(.*(?:\d{10}|\d-\d+)) [\d ]+$/.exec(written)?.[1] ?? '';
  if (head.replace(/\D/g, '').length >= 10) return false;
  if (written.includes('.') && !DOTTED.test(written)) return false;

  if (number.startsWith('+')) {
    if (THOUSANDS.test(written) && (written.includes('.') || written.endsWith('000'))) return false;
    if (INDONESIAN_MOBILE.test(number)) return true;
    const isSum = /[\w)]$/.test(before) || /\d -|[*/]/.test(written);
    return !isSum && !(rest.length === 0 && ROUND.test(number));
  }
  if (rest.length === 0) return number.startsWith('0') || !ROUND.test(number);

  // No other number starts with a zero and goes on for three more digits.
  if (number.startsWith('0') && first >= 4) return rest.every((size) => size >= 2);
  if (written.includes('/') || rest.some((size, index) => size < (index === rest.length - 1 ? 2 : 3))) return false;
  if (number.startsWith('0') && first === 3) return true;

  // "62 812 …" and "08 123 …" could as well be an amount or part of a list.
  const isInAList = /\d\W{1,2}$/.test(before) && /^\W{1,2}\d/.test(after);
  const hasLongGroup = rest.some((size) => size >= (rest.length === 1 ? 7 : 4));
  const isDashed = /\d-\d+-\d/.test(written);
  return first > 1 && first <= 5 && !ROUND.test(number) && (isDashed || (hasLongGroup && !isInAList));
}

function belongsToAnotherNumber({ before, written, after }: Candidate, number: string): boolean {
  if (OTHER_LABEL.test(before)) return true;
  if (number.startsWith('+')) return /^[.:](?!0\b)\d/.test(after);
  if (overlaps(HASH_OR_UUID, before, written, after) || overlaps(FOUR_FOURS, before, written, after)) return true;

  if (/\D/.test(written)) {
    const isListItem = /(?<![\d.])\d{1,2}\.$/.test(before) && /^\d+-\d+-\d/.test(written);
    return /^[.:]\d/.test(after) || /\d{3}-$/.test(before) || (/\d[.:]$/.test(before) && !isListItem);
  }
  // A spreadsheet that took a phone number for a quantity writes ".0" after it.
  const isWholePart = !number.startsWith('0') && /^\.(?!0\b)\d/.test(after);
  return isWholePart || /\d\.$|\b97[89]-$/.test(before) || followsDecimalComma(before, after);
}

/** In a CSV row the comma has others beside it, or the two cells fill the line. */
function followsDecimalComma(before: string, after: string): boolean {
  const isRow = /^,\S/.test(after) || (/(?:^|\n)[1-9]\d*,$/.test(before) && /^(?:[\r\n]|$)/.test(after));
  return /(?<![\w,])\d{1,6},$/.test(before) && !/,[^,\n;]*\d,$/.test(before.replaceAll(', ', ' ')) && !isRow;
}

function overlaps(pattern: RegExp, before: string, written: string, after: string): boolean {
  const match = pattern.exec(before + written + after);
  if (!match) return false;
  return match.index <= before.length && match.index + match[0].length >= before.length + written.length;
}
