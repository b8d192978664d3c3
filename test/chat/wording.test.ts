import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compose } from '../../src/chat/wording/compose.ts';
import { splitText } from '../../src/chat/wording/split.ts';
import { testSettings } from '../support/basics.ts';

const SECRET = 'very_secret_token_1234';
const settings = testSettings({ CONFIG_TOKEN: SECRET });
const fromModel = (text, announcements = []) => compose({ text, byModel: true, announcements }, settings, 'en');

test.each([
  ['# Judul **besar**\n\n**tebal**, *miring*, ~~coret~~', '*Judul besar*\n\n*tebal*, _miring_, ~coret~'],
  ['* a\n  * b\n* [x] c\n\n3. d\n4. e', '- a\n   ◦ b\n- ☑ c\n\n3. d\n4. e'],
  ['```py\n# a **b**\n\tx_y\n```', '```\n# a **b**\n\tx_y\n```'],
  ['[situs](http://a.test/_b_) **http://a.test/x**', 'situs (http://a.test/_b_) http://a.test/x'],
  ['| a | bb |\n|-|-|\n| **111** | 2 |', '```\na    bb\n111  2\n```'],
  [`| Nama | Isi |\n|-|-|\n| Ani | ${'x'.repeat(30)} |`, `*Nama: Ani*\n- Isi: ${'x'.repeat(30)}`],
  ['<think>a ``` b</think>Halo `x`', 'Halo `x`'],
  ['hmm</THINKING>\nHalo', 'Halo'],
  ['<think>hmm <final>Halo</final>', 'Halo'],
  ['Halo\n<think>hmm', 'Halo'],
  [`${SECRET} ${SECRET.replace('_', '\\_')}`, '•••• ••••'],
])('%j is sent as %j', (markdown, sent) => {
  expect(fromModel(markdown).parts).toEqual([sent]);
});

test.each([
  'snake_case_name, __init__.py, 2*3*4, 2 * 3 * 4, 2**3**4, (a+b)*(c)*(d)',
  'http://a.test/_x_/a*b*c?d=1&e=~f~',
  'a < b && c > "d", <div> dan `**x** <think>`',
  'tag <think> itu apa?',
  '> kutipan\n> lagi',
])('%j is left alone', (text) => {
  expect(fromModel(text).parts).toEqual([text]);
});

test('history keeps the Markdown without the reasoning, and commands are not formatted', () => {
  expect(fromModel('<think>x</think>**a**').remembered).toBe('**a**');
  expect(fromModel('<think>x').parts[0]).toMatch(/ask again/);
  expect(compose({ text: '**a** </think>', byModel: false }, settings, 'en').parts).toEqual(['**a** </think>']);
});

test.each(
  [
    '```js\nx',
    'a ``` b',
    '<!-- x',
    '<think>x',
    'x '.repeat(1995),
    'x'.repeat(99_000),
    '*a '.repeat(20_000),
    '>'.repeat(50_000),
  ].map((text, index) => [index, text]),
)('announcements survive answer %i', (_, text) => {
  const line = 'Shared **a_b_** with </think> [Budi](x)';
  const { parts } = fromModel(text, [line]);
  expect(parts.at(-1).endsWith(line)).toBe(true);
  expect(parts.at(-1).split('```').length % 2).toBe(1);
  expect(Math.max(...parts.map((part) => part.length))).toBeLessThanOrEqual(4000);
});

test('splitting loses nothing and breaks no character or code block', () => {
  const family = '👨‍👩‍👧';
  const piece = fc.constantFrom('kata', ' ', '\n', '\n\n', family, '\n```\nkode\nlagi\n```\n');
  const essence = (text) => text.replace(/[\s`]/g, '');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: 'max' }), (pieces) => {
      const parts = splitText(pieces.join(''), 40);
      expect(essence(parts.join(''))).toBe(essence(pieces.join('')));
      for (const part of parts) {
        expect(part.length).toBeLessThanOrEqual(40);
        expect(part.replaceAll(family, '')).toMatch(/^[\s`a-z]*$/);
        expect(part.split('```').length % 2).toBe(1);
      }
    }),
    { seed: 5, numRuns: 200 },
  );
});
