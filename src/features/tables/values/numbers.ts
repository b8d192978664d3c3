// Reads "Rp15.000,-", "1,5jt" or "(5,000)". The digits are moved as text, so nothing is ever rounded.
import { MAX_DECIMALS, MAX_DIGITS } from '../limits.ts';
import { misfitPhrases as phrases } from '../phrases/values.ts';
import { formatNumber } from './format.ts';
import { Misfit } from './misfit.ts';

export type DecimalMark = '.' | ',';
type Kind = 'number' | 'money';
type Digits = readonly [whole: string, fraction: string];

/** In zeros. */
const UNITS = new Map(
  Object.entries({ 'k rb rbu ribu rebu thousand': 3, 'jt juta million': 6, 'miliar milyar billion': 9 }).flatMap(
    ([names, zeros]) => names.split(' ').map((name) => [name, zeros] as const),
  ),
);
const SPOKEN = new Map(
  Object.entries({
    nol: '0',
    gopek: '500',
    seceng: '1rb',
    seribu: '1rb',
    noceng: '2rb',
    goceng: '5rb',
    ceban: '10rb',
    noban: '20rb',
    goban: '50rb',
    sejuta: '1jt',
    'setengah juta': '500rb',
  }),
);
/** Each is both an amount and a thousand times that amount. */
const TWO_SIZES = new Map(Object.entries({ gocap: 50, cepek: 100 }));

const SIGNED = /^([+-]?) ?(?:(?:rp\.?|idr) ?)?([+-]?) ?(.+?)(?: ?(?:[.,]-+|rupiah|idr|perak))?$/;
const GROUPED = /^([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const UNGROUPED = /^(\d*)(?:[.,](\d+))?$/;
/** 1.500 is fifteen hundred in Jakarta, and one and a half in New York. */
const EITHER = /^([1-9]\d{0,2})([.,])(\d{3})$/;
const WITH_UNIT = /^([\d.,]+) ?([a-z]+) ?(.*)$/;

/** `mark` is the decimal mark, where a file's other cells have shown it. */
export function readNumber(text: string, kind: Kind, mark?: DecimalMark): number | Misfit {
  const tidy = text
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/^(rp\.? ?)?\((.+)\)$/, '-$1$2');
  const [, before = '', after = '', body = ''] = SIGNED.exec(tidy) ?? [];
  const small = TWO_SIZES.get(body);
  if (small) return eitherOf(small, small * 1000);
  const digits = before && after ? undefined : readDigits(SPOKEN.get(body) ?? body, kind, mark);
  if (!digits) return new Misfit(phrases[kind]);
  if (digits instanceof Misfit) return digits;

  const [whole, fraction] = [digits[0].replace(/^0+/, ''), digits[1].replace(/0+$/, '')];
  if (kind === 'money' && fraction) return new Misfit(phrases.notWhole);
  if (whole.length + fraction.length > MAX_DIGITS || fraction.length > MAX_DECIMALS) {
    return new Misfit(phrases.tooManyDigits(MAX_DIGITS, MAX_DECIMALS));
  }
  const size = Number(`0${whole}.${fraction}`);
  return before + after === '-' && size > 0 ? -size : size;
}

/** The decimal mark that a number gives away: a comma for "1,5" and for "1.250.000", but none for "1.250". */
export function decimalMarkOf(text: string): DecimalMark | undefined {
  const body = /^[-+(]?(?:rp\.? ?)?([\d.,]+)\)?$/i.exec(text)?.[1] ?? '';
  if (EITHER.test(body)) return undefined;
  const [, , separator, fraction] = GROUPED.exec(body) ?? [];
  if (separator && !fraction) return separator === '.' ? ',' : '.';
  if (!separator && !UNGROUPED.exec(body)?.[2]) return undefined;
  return /\.\d+$/.test(body) ? '.' : ',';
}

function readDigits(body: string, kind: Kind, mark?: DecimalMark): Digits | Misfit | undefined {
  if (WITH_UNIT.test(body)) return readWithUnit(body);
  const [, whole = '', separator, tail = ''] = EITHER.exec(body) ?? [];
  if (separator && kind === 'number') {
    if (mark === separator) return [whole, tail];
    // Nobody types 15.000 for fifteen.
    if (!mark && tail !== '000') return eitherOf(Number(whole + tail), Number(`${whole}.${tail}`));
  }
  // An amount such as 15.00 or 15.0000 is more often a slip than fifteen rupiah.
  const slip = kind === 'money' && /^([1-9]\d{0,2})(?:\.00|[.,]0{4,})$/.exec(body)?.[1];
  if (slip && (mark !== '.' || body.endsWith('000'))) return eitherOf(Number(slip), Number(slip) * 1000);
  return split(body);
}

function split(body: string): Digits | undefined {
  const [, grouped, , decimals = ''] = GROUPED.exec(body) ?? [];
  if (grouped) return [grouped.replace(/\D/g, ''), decimals];
  const [, whole = '', fraction = ''] = UNGROUPED.exec(body) ?? [];
  return whole || fraction ? [whole, fraction] : undefined;
}

/** "1,5jt", "1 juta 250 ribu", or "1jt500", whose last part is in the next smaller unit. */
function readWithUnit(body: string): Digits | Misfit | undefined {
  const [, count = '', unit = '', rest = ''] = WITH_UNIT.exec(body) ?? [];
  if (unit === 'm') return new Misfit(phrases.millionOrBillion, true);
  const [zeros, digits] = [UNITS.get(unit), split(count)];
  if (!zeros || !digits) return undefined;
  const [, before = '', separator, tail = ''] = EITHER.exec(count) ?? [];
  if (separator) return eitherOf(Number(`${before}${tail}e${zeros}`), Number(`${before}.${tail}e${zeros}`));

  const [whole, fraction] = [digits[0], digits[1].padEnd(zeros, '0')];
  if (!rest) return [whole + fraction.slice(0, zeros), fraction.slice(zeros)];
  if (digits[1]) return undefined;
  if (/^\d\d?$/.test(rest)) {
    return eitherOf(Number(`${whole}.${rest}e${zeros}`), Number(`${whole}.${rest.padStart(3, '0')}e${zeros}`));
  }
  const more = /^\d{3}$/.test(rest) ? ([rest.padEnd(zeros, '0'), ''] as const) : readWithUnit(rest);
  if (!more || more instanceof Misfit) return more;
  return more[0].length > zeros ? undefined : [whole + more[0].padStart(zeros, '0'), more[1]];
}

function eitherOf(one: number, other: number): Misfit {
  const inBoth = (number: number) => ({ id: formatNumber(number, 'id'), en: formatNumber(number, 'en') });
  return new Misfit(phrases.either(inBoth(one), inBoth(other)), true);
}
