import { parsePhoneNumber } from '../../base/config/phone.ts';
import { DIGIT_GAP } from '../../base/text.ts';
import type { IsKnown } from './known-numbers.ts';
import { looksLikeAPhone } from './phone-shape.ts';

const SHORTEST = 6;
const LONGEST = 20;
/** The deepest that a tool's input goes: its arguments, a list among them, and the objects in that. */
const INPUT_LEVELS = 3;
/** How much of the text on each side a guess looks at. */
const SURROUNDINGS = 40;
/** Also full-width, from a "fancy font" (𝟎𝟖𝟏𝟐), or as a keycap emoji. */
const DIGIT = /[0-9\uff10-\uff19\u{1d7ce}-\u{1d7ff}](?:\ufe0f?\u20e3)?/gu;
/** A shorter number after an @ is a price: "3 kaos @150000". */
const WHATSAPP_ID = /\d[\d:-]{4,40}@(?:s\.whatsapp\.net|c\.us|g\.us|lid)\b|(?<=@)\d{10,20}/g;
/** Digits with what people put between those of a phone number. */
const RUN = runOfDigits(String.raw`\p{Zs}\p{Pd}\p{Cf}.()/_*~`);
/** A PDF breaks its lines anywhere. Only for known numbers: a guess would take a column of figures for one. */
const LOOSE_RUN = runOfDigits(DIGIT_GAP);
export const PLACEHOLDER = /\[phone(\d+)(:wa)?\]/g;

function runOfDigits(gap: string): RegExp {
  return new RegExp(String.raw`\+?${DIGIT.source}(?:[${gap}]{0,3}${DIGIT.source}){${SHORTEST - 1},}`, 'gu');
}

interface Stretch {
  readonly digits: string;
  /** Its place in the whole text, with the plus if it has one. */
  readonly from: number;
  readonly to: number;
  /** No digit touches either end. */
  readonly standsAlone: boolean;
}

function isWrittenAsAPhone({ digits, from, to, standsAlone }: Stretch, text: string): boolean {
  // Spares a table of figures the slower look at its surroundings.
  const startsLikeOne = text[from] === '+' || /^(?:0|(?:00)?620?)8/.test(digits);
  if (!standsAlone || !startsLikeOne || digits.length < 10) return false;
  const plain = (start: number, end: number): string =>
    text
      .slice(Math.max(0, start), end)
      .normalize('NFKC')
      .replace(/[\p{Cf}\p{M}]/gu, '')
      .replace(/\p{Pd}/gu, '-');
  const [before, after] = [plain(from - SURROUNDINGS, from), plain(to, to + SURROUNDINGS)];
  return looksLikeAPhone({ before, written: plain(from, to), after });
}

/** Rule D4, for one turn: phone numbers and WhatsApp ids become placeholders on the way to the AI, and return after. */
export class PhoneMask {
  readonly #numbers = new Map<string, number>();
  readonly #spellings: string[] = [];

  constructor(private readonly isKnown: IsKnown) {}

  hide(text: string): string {
    // A leading 0 stands for the country code.
    const isKnown = ({ digits }: Stretch): boolean =>
      this.isKnown(digits) || this.isKnown(digits.replace(/^(62)?0/, '62'));
    // Known numbers first, so that a guess cannot take one half and leave the other.
    return text
      .replace(WHATSAPP_ID, (id) => this.#placeholder(id))
      .replace(LOOSE_RUN, (run, at: number) => this.#hideIn(run, at, isKnown))
      .replace(RUN, (run, at: number, whole: string) =>
        this.#hideIn(run, at, (stretch) => isWrittenAsAPhone(stretch, whole)),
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
  restoreIn(input: unknown, levels = INPUT_LEVELS): unknown {
    if (typeof input === 'string') return this.restore(input);
    if (typeof input !== 'object' || input === null || levels === 0) return input;
    const restore = (value: unknown): unknown => this.restoreIn(value, levels - 1);
    if (Array.isArray(input)) return input.map(restore);
    return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, restore(value)]));
  }

  /** A run may hold several numbers, or one beside a date. */
  #hideIn(run: string, at: number, isNumber: (stretch: Stretch) => boolean): string {
    const spans = Array.from(run.matchAll(DIGIT), ({ index, 0: digit }) => ({ from: index, to: index + digit.length }));
    const digits = run.normalize('NFKC').replace(/\D/g, '');
    const isEdge = (index: number): boolean => spans[index]?.from !== spans[index - 1]?.to;
    const startOf = (index: number): number => (index === 0 ? 0 : (spans[index]?.from ?? 0));
    const endOf = (index: number): number => spans[index - 1]?.to ?? run.length;

    const endOfNumberAt = (start: number): number | undefined => {
      for (let end = Math.min(digits.length, start + LONGEST); end >= start + SHORTEST; end--) {
        const [from, to, standsAlone] = [at + startOf(start), at + endOf(end), isEdge(start) && isEdge(end)];
        if (isNumber({ digits: digits.slice(start, end), from, to, standsAlone })) return end;
      }
      return undefined;
    };

    let result = '';
    let copied = 0;
    for (let start = 0; start < digits.length; start++) {
      const end = endOfNumberAt(start);
      if (end === undefined) continue;
      const [from, to] = [startOf(start), endOf(end)];
      result += run.slice(copied, from) + this.#placeholder(run.slice(from, to));
      copied = to;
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
