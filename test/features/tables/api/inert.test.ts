import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { asTyped, inert } from '../../../../src/features/tables/api/inert.ts';

test.each([
  "O'Brien",
  "Jum'at, 17:30",
  'a < b',
  'aku <3 kamu',
  'R&D',
  'Tom & Jerry > 5%',
  '2 + 2 = 4',
  'Futsal (sore)',
  'nasi goreng (pedas)',
  '(021) 555-0100',
  'a brand new phone',
  'new',
  'ani@example.com',
  'https://example.com/a%20b?x=1&y=2#z',
  'baris satu\nbaris dua 🎉',
  '[{"nama":"Es teh","jumlah":2}]',
])('%s arrives as it is', (text) => expect(inert(text)).toBe(text));

const PIECES = [
  ...['run()', 'run``', 'run (1)', 'new run', 'hit=1', 'hit = 1', ' in ', ' instanceof ', '{[Symbol.hasInstance]:run}'],
  ...["'", '"', '`', '\\', ')', '(', ';', '+', ',', '//', '/*', '*/', '\n', ' ', '$', '{', '}', 'x', 'void '],
  ...['<', 'img ', '>', 'onerror', '=', '/', '&#39;', '&', 'lt;', 'java', 'script:', '\t', 'https://a/', '?'],
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((pieces) => pieces.join(''));

function runs(code) {
  const scope = { hit: 0, show() {}, x: {} };
  scope.run = function run() {
    scope.hit = 1;
  };
  try {
    runInNewContext(code, scope);
  } catch {
    // A handler with an error runs nothing further.
  }
  return scope.hit === 1;
}

function isTakenOver(markup) {
  let found = false;
  new Parser({
    onopentag(name, attributes) {
      const isScript = /^javascript:/.test(attributes.href?.replace(/\s/g, '') ?? '');
      found ||= name !== 'a' || isScript || Boolean(attributes.onerror);
    },
  }).end(markup);
  return found;
}

const handlers = (a, b) => [`show('${a}', '${b}')`, `show("${a} ${b}")`, `show(\`${a}\`)`, `show(${a})`];
const markups = (a, b) => [`<a>${a}${b}</a>`, `<a href="${a}" title='${b}'>`, `<a title=${a} lang=x${b}>`];

test('no two cells become code, wherever a page pastes them', () => {
  expect(handlers("'+run()+'", '').some(runs) && markups('<', 'img >').some(isTakenOver)).toBe(true);
  fc.assert(
    fc.property(hostile, hostile, (...cells) => {
      const [a, b] = cells.map(inert);
      expect([asTyped(a), handlers(a, b).filter(runs), markups(a, b).filter(isTakenOver)]).toEqual([cells[0], [], []]);
    }),
    {
      seed: 17,
      numRuns: 300,
      examples: [
        ["x'in run()in'", ''],
        ['\\', ');run()//'],
        ['x" onerror', '=run()'],
      ],
    },
  );
});

test('JSON stays JSON, and what it holds is inert too', () => {
  const [name] = JSON.parse(inert(String.raw`["\u003cimg src=x onerror=run()>"]`));
  expect([asTyped(name), isTakenOver(name)]).toEqual(['<img src=x onerror=run()>', false]);
});
