import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceText } from '../../../src/features/workspaces/replace-text.ts';

test.for([
  ['an exact match, with $ kept as text', 'a b c', 'b', '$& $1', 'a $& $1 c'],
  ['an exact match before a loose one', '“x” "x"', '"x"', 'y', '“x” y'],
  ['line endings', 'a\r\nb\r\nc\r\n', 'a\nb', 'x\ny', 'x\r\ny\r\nc\r\n'],
  [
    'typographic quotes, leaving the others alone',
    '“keep”\nsay(“hi”);',
    'say("hi")',
    'say("yo")',
    '“keep”\nsay("yo");',
  ],
  [
    'lost indentation',
    'def f():\n    if a:\n        b()\n    c()\n',
    'if a:\n    b()\n',
    'if a:\n    b()\n    d()\nelse:\n    e()\n',
    'def f():\n    if a:\n        b()\n        d()\n    else:\n        e()\n    c()\n',
  ],
  ['one line quoted without its indentation', 'if x:\n  a()\n  z()', 'a()', 'a()\nb()', 'if x:\n  a()\n  b()\n  z()'],
  ['spaces for tabs', '{\n\ta;\n\t\tb;\n}', '  a;\n    b;', '  a;\n    c;', '{\n\ta;\n\t\tc;\n}'],
])('forgives %s', ([, text, old, replacement, expected]) => {
  expect(replaceText(text, old, replacement)).toEqual({ kind: 'done', text: expected });
});

test('never guesses', () => {
  expect(replaceText('aaa', 'aa', 'b')).toEqual({ kind: 'ambiguous' });
  expect(replaceText('  a\n  b\n\ta\n\tb', 'a\nb', 'c')).toEqual({ kind: 'ambiguous' });
  expect(replaceText('x = 2', 'x = 1', 'x = 2')).toEqual({ kind: 'alreadyThere', closest: 'x = 2' });
  const text = [...Array(30).fill('other'), 'const total = price * 2;', ...Array(30).fill('other')].join('\n');
  expect(replaceText(text, 'const total = price * 3;', 'new')).toEqual({
    kind: 'missing',
    closest: 'other\nother\nconst total = price * 2;\nother\nother',
  });
});

test('changes nothing outside the passage', () => {
  const around = fc.string({ unit: fc.constantFrom(' ', '\t', '\n', '\r\n', '“', 'a', '😀') });
  const property = fc.property(around, around, (before, after) => {
    expect(replaceText(`${before}X “Y”${after}`, ' X "Y"\n', 'Z').text).toBe(`${before}Z${after}`);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
