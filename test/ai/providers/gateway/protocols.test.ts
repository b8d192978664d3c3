import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { create, read, serve } from './setup.ts';

test('Responses stores nothing, leaves optional arguments optional, and posts a refusal in words', async () => {
  const gateway = await serve('responses');
  const { say } = await startBot(gateway.env);
  gateway.script({ refusal: 'I will not help with that.' });
  expect(await say('ani', 'halo')).toBe('I will not help with that.');
  const [{ store, include, tools }] = gateway.requests;
  expect({ store, include }).toEqual({ store: false, include: ['reasoning.encrypted_content'] });
  expect(new Set(tools.map(({ strict }) => strict))).toEqual(new Set([false]));
});

test('Messages marks the tools, the system prompt, the history and the end of the turn for the cache', async () => {
  const gateway = await serve('anthropic');
  const { say } = await startBot(gateway.env);
  gateway.script('Hi.', { ...create(), reasoning: '', redacted: 'hidden' }, read(), 'Done.');
  await say('ani', 'halo');
  expect(await say('ani', 'make it')).toBe('Done.');
  for (const { tools, system, messages } of gateway.requests.slice(1))
    for (const marked of [tools, system, messages[1].content, messages.at(-1).content])
      expect(marked.at(-1).cache_control).toEqual({ type: 'ephemeral' });
  const [before, after] = gateway.requests
    .slice(2)
    .map(({ messages }) => JSON.stringify(messages, (key, value) => (key === 'cache_control' ? undefined : value)));
  expect(after).toContain(before.slice(0, -1));
  const kinds = gateway.requests[3].messages[3].content.map(({ type }) => type);
  expect(kinds).toEqual(['thinking', 'redacted_thinking', 'tool_use', 'tool_use']);
});

test('a model that refuses tools on chat completions moves to Responses, in the same turn and for good', async () => {
  const gateway = await serve('responses');
  const { say } = await startBot({ ...gateway.env, AI_PROTOCOL: 'auto' });
  gateway.script(create(), 'Done.', 'Hi.');
  expect(await say('ani', 'make it')).toBe('Done.');
  expect(await say('ani', 'halo')).toBe('Hi.');
  expect(gateway.paths).toEqual(['/v1/chat/completions', '/v1/responses', '/v1/responses', '/v1/responses']);
});
