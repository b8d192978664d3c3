import { parsePhoneNumber } from '../../config/phone.ts';
import type { IsKnown } from './known-numbers.ts';

const SHORTEST = 6;
const LONGEST = 20;
/** Also full-width, from a "fancy font" (𝟎𝟖𝟏𝟐), or as a keycap emoji. */
const DIGIT = /[0-9\uff10-\uff19\u{1d7ce}-\u{1d7ff}](?:\ufe0f?\u20e3)?/gu;
const GAP = String.raw`\p{Zs}\p{Pd}\p{Cf}.()/_*~`;
const WHATSAPP_ID = /\d[\d:-]{4,40}@(?:s\.whatsapp\.net|c\.us|g\.us|lid)\b|(?<=@)\d{6,20}/g;
/** Digits with what people put between them. */
const RUN = runOfDigits(GAP);
/** A PDF breaks its lines anywhere. Only for known numbers: a guess would take a column of figures for one. */
const WRAPPED_RUN = runOfDigits(String.raw`${GAP}\r\n`);
/** An Indonesian mobile number, or any number written with a plus, whether or not we know whose it is. */
const LOOKS_LIKE_A_PHONE = /^(?:(?:0|620?)8[1-9]\d{7,10}|\+[1-9]\d{9,14})$/;
export const PLACEHOLDER = /\[phone(\d+)(:wa)?\]/g;

function runOfDigits(gap: string): RegExp {
  return new RegExp(String.raw`\+?${DIGIT.source}(?:[${gap}]{0,3}${DIGIT.source}){${SHORTEST - 1},}`, 'gu');
}

/** Rule D4, for one turn: phone numbers and WhatsApp ids become placeholders on the way to the AI, and return after. */
export class Veil {
  readonly #numbers = new Map<string, number>();
  readonly #spellings: string[] = [];

  constructor(private readonly isKnown: IsKnown) {}

  hide(text: string): string {
    // A leading 0 stands for the country code.
    const isKnown = (digits: string): boolean => this.isKnown(digits) || this.isKnown(digits.replace(/^(62)?0/, '62'));
    // Known numbers first, so that a guess cannot take one half and leave the other.
    return text
      .replace(WHATSAPP_ID, (id) => this.#placeholder(id))
      .replace(WRAPPED_RUN, (run) => this.#hideIn(run, isKnown))
      .replace(RUN, (run) =>
        this.#hideIn(run, (digits, standsAlone, plus) => standsAlone && LOOKS_LIKE_A_PHONE.test(plus + digits)),
      );
  }

  /** Gives back each exact spelling, so that an edit still finds its text. `:wa` asks for the form that wa.me takes. */
  restore(text: string): string {
    return text.replace(PLACEHOLDER, (whole, number: string, forLink?: string) => {
      const spelling = this.#spellings[Number(number) - 1];
      return (spelling && forLink && parsePhoneNumber(spelling)) || spelling || whole;
    });
  }

  /** Restores the strings of a tool's flat arguments. */
  restoreIn(input: unknown): unknown {
    if (typeof input !== 'object' || input === null) return input;
    const restore = (value: unknown): unknown => (typeof value === 'string' ? this.restore(value) : value);
    return Object.fromEntries(
      Object.entries(input).map(([key, value]) => [key, Array.isArray(value) ? value.map(restore) : restore(value)]),
    );
  }

  /** A run may hold several numbers, or one beside a date. */
  #hideIn(run: string, isNumber: (digits: string, standsAlone: boolean, plus: string) => boolean): string {
    const spans = Array.from(run.matchAll(DIGIT), ({ index, 0: digit }) => ({ from: index, to: index + digit.length }));
    const digits = run.normalize('NFKC').replace(/\D/g, '');
    const isEdge = (index: number): boolean => spans[index]?.from !== spans[index - 1]?.to;
    const plus = run.startsWith('+') ? '+' : '';

    const endOfNumberAt = (start: number): number | undefined => {
      for (let end = Math.min(digits.length, start + LONGEST); end >= start + SHORTEST; end--) {
        if (isNumber(digits.slice(start, end), isEdge(start) && isEdge(end), start === 0 ? plus : '')) return end;
      }
      return undefined;
    };

    let result = '';
    let copied = 0;
    for (let start = 0; start < digits.length; start++) {
      const end = endOfNumberAt(start);
      if (end === undefined) continue;
      const [from, to] = [start === 0 ? 0 : spans[start]?.from, spans[end - 1]?.to];
      result += run.slice(copied, from) + this.#placeholder(run.slice(from, to));
      copied = to ?? run.length;
      start = end - 1;
    }
    return result + run.slice(copied);
  }

  #placeholder(spelling: string): string {
    const number = this.#numbers.get(spelling) ?? this.#spellings.push(spelling);
    this.#numbers.set(spelling, number);
    return `[phone${number}]`;
  }
}
