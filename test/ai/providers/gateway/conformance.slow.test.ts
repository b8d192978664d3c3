import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { GATEWAY_KEY, toolCalls, toolResults, workspaceCalls } from '../../../support/gateway.ts';
import { PROFILES } from '../../../support/gateway-profiles.ts';
import { plain, upload } from '../../../support/pictures.ts';
import { asFallback, FALLBACK_KEY, failing, ownGateway } from './setup.ts';

const NAMES = Object.keys(PROFILES);
const PHOTO = upload(await plain(8, 8).png().toBuffer(), 'image/png');
const STATE = { gemini: '"signed"', openrouter: 'reasoning.encrypted', deepseek: 'pondering', ollama: 'musing' };
const BLIND = ['groq', 'deepseek'];
/** Requests refused before the bot has learned the provider's needs, or has dropped the photo. */
const REFUSALS = { 'openai-reasoning': 1, groq: 1, deepseek: 2, 'old-proxy': 1 };
const create = () =>
  workspaceCalls({ action: 'new', name: 'demo' }, { action: 'write', path: 'a.txt', content: 'meow' });
const read = () => workspaceCalls({ action: 'read', path: 'a.txt' });

test.for(NAMES)('%s: a turn with history, parallel calls and a photo', async (name) => {
  const gateway = await ownGateway({ profile: PROFILES[name] });
  const { say, sql } = await startBot(gateway.env);
  gateway.script(
    'Hi.',
    create(),
    toolCalls(['view_photo', { id: 1 }], ['workspace', { action: 'list' }]),
    read(),
    'Done.',
  );
  expect(await say('ani', 'halo')).toBe('Hi.');
  expect(await say('ani', 'make it', { file: PHOTO })).toBe('Done.');

  const last = gateway.requests.at(-1);
  expect(toolResults(last)).toHaveLength(5);
  expect(toolResults(last).join('\n')).not.toContain('Error');
  expect(toolResults(last).at(-1)).toContain('meow');
  const body = JSON.stringify(last);
  expect(body.split(BLIND.includes(name) ? 'could not be shown' : '/9j/')).toHaveLength(3);
  if (STATE[name]) expect(body.split(STATE[name])).toHaveLength(4);
  expect(gateway.refused).toHaveLength(REFUSALS[name] ?? 0);
  const [{ tokens, calls }] = sql('SELECT tokens, calls FROM usage');
  expect(calls).toBe(5);
  if (name === 'ollama') expect(tokens).toBeGreaterThan(5000);
  else expect(tokens).toBe(550);
});

test.for(NAMES.flatMap((from, index) => [1, 3].map((gap) => [from, NAMES[(index + gap) % NAMES.length]])))(
  '%s fails in mid-turn and %s takes over',
  async ([from, to]) => {
    const first = await ownGateway({ profile: PROFILES[from] });
    const second = await ownGateway({ profile: PROFILES[to], key: FALLBACK_KEY });
    const { say } = await startBot({ ...first.env, ...asFallback(second) });
    first.script(create(), failing(402, 'Insufficient Balance'));
    second.script(read(), 'Done.');
    expect(await say('ani', 'make it')).toBe('Done.');

    expect(first.requests).toHaveLength(2);
    expect(toolResults(second.requests.at(-1))).toEqual([
      ...toolResults(first.requests[1]),
      expect.stringContaining('meow'),
    ]);
    if (STATE[from]) expect(JSON.stringify(second.requests)).not.toContain(STATE[from]);
    expect(JSON.stringify(first.headers)).not.toContain(FALLBACK_KEY);
    expect(JSON.stringify(second.headers)).not.toContain(GATEWAY_KEY);
  },
);
