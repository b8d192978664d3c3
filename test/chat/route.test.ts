import { expect, test } from 'vitest';
import { isAddressed, parseCommand } from '../../src/chat/route.ts';

const parse = (text) => parseCommand(text, (name) => name === 'ws');

test.for(['/ws list', '.ws list', '  /WS   list', '. Ws list', '/ws\nlist'])('%j is a command', (text) => {
  expect(parse(text)).toEqual({ name: 'ws', rest: 'list' });
});

test.for(['...ws', '/wsx', '/ws/a.js', 'see /ws', '/other', '.'])('%j is ordinary text', (text) => {
  expect(parse(text)).toBeUndefined();
});

test.for([
  [{ text: 'halo', chat: { kind: 'private' } }, true],
  [{ text: 'halo', mentionsBot: true }, true],
  [{ text: 'halo', quote: { fromBot: true } }, true],
  [{ text: 'eh HAIKARU, bantu' }, true],
  [{ text: 'tanya mas  karu!' }, true],
  [{ text: 'halo', quote: { fromBot: false } }, false],
  [{ text: 'haikarumu mana' }, false],
])('%j is addressed: %s', ([message, expected]) => {
  expect(isAddressed({ chat: { kind: 'group' }, ...message }, ['Haikaru', 'Mas Karu'])).toBe(expected);
});
