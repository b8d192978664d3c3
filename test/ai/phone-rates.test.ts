import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PhoneMask } from '../../src/ai/privacy/phone-mask.ts';

const EACH = 500;
const sample = (arbitrary, numRuns = EACH) => fc.sample(arbitrary, { seed: 12, numRuns, unbiased: true });
const int = (min, max) => fc.integer({ min, max });
const one = fc.constantFrom;
const text = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const digits = (minLength, maxLength = minLength) => fc.string({ unit: one(...'0123456789'), minLength, maxLength });
const two = (min, max) => int(min, max).map((value) => String(value).padStart(2, '0'));
const list = (item, gaps, minLength = 4) =>
  fc.tuple(fc.array(item, { minLength, maxLength: 12 }), one(...gaps)).map(([items, gap]) => items.join(gap));

const decimal = text(one('', '-', '+'), fc.oneof(one(0), int(0, 999)), one('.', ','), digits(1, 16));
const date = one('/', '-', '.', ' ').chain((gap) =>
  fc.oneof(
    text(two(1, 28), gap, two(1, 12), gap, int(1990, 2030)),
    text(int(1990, 2030), gap, two(1, 12), gap, two(1, 28)),
  ),
);
const time = text(two(0, 23), one(':', '.'), two(0, 59));
const amount = fc
  .tuple(one('Rp ', 'Rp', '', '+', '@'), int(1, 99_999), one(1000, 1e6), one('.', ',', ' '))
  .map(([sign, count, unit, gap]) => sign + (count * unit).toLocaleString('en').replaceAll(',', gap));
const row = list(fc.oneof(int(0, 100), int(0, 9999), date, text(int(0, 99), '.', digits(1, 9))), [
  ',',
  ';',
  '\t',
  ' | ',
  ' ',
]);

const ORDINARY = {
  decimals: text('x = ', decimal),
  dates: fc.oneof(text(date, ' ', time), text(date, ' - ', date), text(time, '-', time, ' ', date)),
  amounts: fc.oneof(amount, text(amount, ' - ', amount), text('3 kaos @', int(1, 999), '000')),
  scores: list(fc.oneof(int(55, 100), two(0, 100)), [' ', '-', ', ', '/']),
  tables: list(row, ['\n', '\r\n'], 2),
  coordinates: text(
    one('-', '+', ''),
    int(0, 89),
    '.',
    digits(4, 14),
    one(', ', ' ', ','),
    int(0, 179),
    '.',
    digits(4, 14),
  ),
  identifiers: fc.oneof(
    fc.ipV4(),
    fc.uuid(),
    text('978-', one('602-', '0-'), digits(4), '-', digits(2, 4), '-', digits(1)),
    one('', ' ').chain((gap) => text(one('3201', '6281', '6202'), gap, digits(4), gap, digits(4), gap, digits(4))),
  ),
  code: fc.oneof(
    text('<path d="M', list(fc.oneof(int(0, 999), text(one('', '-', '0'), '.', digits(1, 4))), [' ']), 'z"/>'),
    text('x = ', list(int(0, 99_999), ['+', ' * ', '-', '/']), ';'),
  ),
};

const mobile = text('8', one(...'1235789'), digits(8, 9));
const grouped = (number, sizes, gap) => number.match(sizes).slice(1).join(gap);
const SIZES = [/(.+)/, /(...)(....)(.+)/, /(...)(...)(.+)/, /(...)(.+)/, /(..)(...)(...)(.+)/];
const PHONE = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(one('0', '0', '+62', '+62 ', '(+62) ', '62', '62 '), mobile, one(...SIZES.slice(0, 4)), one(' ', '-'))
      .map(([prefix, number, sizes, gap]) => prefix + grouped(number, sizes, gap)),
  },
  fc
    .tuple(mobile, one(...SIZES), one('.', ' ', ' - '))
    .map(([number, sizes, gap]) => `0${grouped(number, sizes, gap)}`),
  text('+1 (', int(201, 989), ') ', digits(3), '-', digits(4)),
  text('+44 20 ', digits(4), ' ', digits(4)),
  text('+33 6 ', digits(2), ' ', digits(2), ' ', digits(2), ' ', digits(2)),
);
const PLACES = [
  '#',
  'WA: # ya',
  'hubungi #.',
  '3. Budi #',
  '7,#,Budi',
  '| 12 | # | 80 |',
  '*#*',
  '12/08/2026 #',
  '# 10:30',
];

const KNOWN = new Set(sample(mobile, 1000).flatMap((number) => [number, `62${number}`]));
const hide = (written) => new PhoneMask((number) => KNOWN.has(number)).hide(written);

test.for(Object.keys(ORDINARY))('%s arrive unchanged', (kind) => {
  expect(sample(ORDINARY[kind]).filter((written) => hide(written) !== written)).toEqual([]);
});

test("strangers' numbers are hidden as people write them", () => {
  const missed = sample(fc.tuple(PHONE, one(...PLACES)), 4 * EACH)
    .map(([phone, place]) => [hide(place.replace('#', phone)), place])
    .filter(([hidden, place]) => hidden.replace(/\(?\[phone1]/, '#') !== place);
  expect(missed).toEqual([]);
});

test('known numbers are hidden in any grouping', () => {
  const gaps = fc.array(one('', '', ' ', '-', '.', ',', '/', '\n', '\t', ' | '), { minLength: 13, maxLength: 13 });
  const missed = sample(fc.tuple(one(...KNOWN), gaps))
    .map(([number, between]) => [...number].map((digit, index) => digit + between[index]).join(''))
    .filter((written) => /\d/.test(hide(written).replace('[phone1]', '')));
  expect(missed).toEqual([]);
});
