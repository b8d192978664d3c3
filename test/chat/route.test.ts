import { expect, test } from 'vitest';
import { parseCommand, reasonToIgnore } from '../../src/chat/route.ts';
import { Rules } from '../../src/chat/rules.ts';
import { testSettings } from '../support/basics.ts';

test.for(['/ws list', '.ws list', '  /WS   list', '/ws\nlist'])('%j is a command', (text) => {
  expect(parseCommand(text)).toEqual({ name: 'ws', rest: 'list' });
});

test.for(['...ws', '. ws', '/ws/a.js', 'see /ws', '.'])('%j is ordinary text', (text) => {
  expect(parseCommand(text)).toBeUndefined();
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
  expect(route(message)).toBe(expected ? undefined : 'not-addressed');
});

function route(message, { trigger = 'name', muted = 0, blocked = false, command } = {}) {
  const rules = Object.assign(new Rules(undefined, testSettings()), {
    of: () => ({ muted }),
    isBlocked: () => blocked,
  });
  const silence = rules.silence({}, {}, command);
  const circumstances = {
    isCommand: Boolean(command),
    trigger,
    silence,
    botNames: ['Haikaru', 'Mas Karu'],
    freshSince: 100,
  };
  return reasonToIgnore({ chat: { kind: 'group' }, text: 'haikaru', sentAt: 100, ...message }, circumstances);
}

test.for([
  [{}, { trigger: 'mention' }, 'not-addressed'],
  [{ mentionsBot: true }, { trigger: 'mention' }, undefined],
  [{ mentionsBot: true }, { trigger: 'commands' }, 'not-addressed'],
  [{ text: 'halo' }, { trigger: 'commands', command: {} }, undefined],
  [{ text: 'halo' }, { trigger: 'all' }, undefined],
  [{}, { muted: 1, command: {} }, 'muted'],
  [{}, { muted: 1, command: { whileMuted: true } }, undefined],
  [{}, { blocked: true, command: { whileMuted: true } }, 'blocked'],
  [{ sentAt: 99 }, {}, 'too-old'],
])('%j with %j is ignored as %s', ([message, circumstances, reason]) => {
  expect(route(message, circumstances)).toBe(reason);
});
