import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../../../support/basics.ts';
import { startBot, TOKEN } from '../../../support/bot.ts';
import { toolCalls, workspaceCalls } from '../../../support/gateway.ts';
import { plain, upload } from '../../../support/pictures.ts';
import { spawnBot } from '../../../support/process.ts';
import { asFallback, create, FALLBACK_KEY, failing, read, serve, times } from './setup.ts';

const PHOTO = upload(await plain(8, 8).png().toBuffer(), 'image/png');

describe.for(['responses', 'anthropic'])('%s', (protocol) => {
  test('a turn with history, thinking, parallel calls and photos', async () => {
    const gateway = await serve(protocol);
    const { say } = await startBot(gateway.env);
    gateway.script(
      'Hi.',
      { ...create(), reasoning: 'pondering', content: 'On it.' },
      toolCalls(['view_photo', { id: 1 }], ['workspace', { action: 'read', path: 'a.txt' }]),
      { reasoning: 'musing', content: 'Done, and the file says what you wanted it to say 🐈' },
    );
    expect(await say('ani', 'halo')).toBe('Hi.');
    expect(await say('ani', 'make it', { file: PHOTO })).toBe(
      'On it.\n\nDone, and the file says what you wanted it to say 🐈',
    );

    const last = gateway.requests.at(-1);
    expect(last.stream).toBe(true);
    expect(['Hi.', 'pondering', 'On it.', 'meow', '/9j/'].map((text) => times(last, text))).toEqual([1, 1, 1, 2, 2]);
    expect(times(last, protocol === 'responses' ? '"encrypted_content":"sealed' : '"signature"')).toBe(1);
  });

  test('a route without a key borrows none from the environment, and nothing is printed', async () => {
    for (const name of ['OPENAI_API_KEY', 'ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN']) vi.stubEnv(name, 'not-ours');
    const warn = vi.spyOn(console, 'warn');
    onTestFinished(() => {
      vi.unstubAllEnvs();
      warn.mockRestore();
    });
    const gateway = await serve(protocol, { key: '' });
    const { say } = await startBot({ ...gateway.env, AI_MODEL: 'a-model-of-our-own' });
    gateway.script({ ...create(), reasoning: 'pondering' }, 'Done.');
    expect(await say('ani', 'make it')).toBe('Done.');
    expect(times(gateway.headers, 'not-ours')).toBe(0);
    expect(warn).not.toHaveBeenCalled();
  });

  test('broken arguments go back to the model, and a reply that is cut inside a call runs nothing', async () => {
    const gateway = await serve(protocol);
    const { say } = await startBot(gateway.env);
    const half = () => workspaceCalls('{"action":"write","path":"a.txt","content":"wo');
    gateway.script(create(), half(), { ...half(), finish_reason: 'length' }, read(), 'Done.');
    expect(await say('ani', 'make it')).toBe('Done.');
    expect(times(gateway.requests[2], 'not valid JSON')).toBe(1);
    expect(times(gateway.requests.at(-1), 'meow')).toBe(2);
  });

  test('a reply that is cut is not posted as if it were whole', async () => {
    const gateway = await serve(protocol);
    const { say } = await startBot(gateway.env);
    gateway.otherwise = { content: 'The capital of Indonesia', finish_reason: 'length' };
    expect(await say('ani', 'capital?')).toMatch(/^The capital of Indonesia….*cut/s);
  });

  test('a service that will not stream is asked for whole replies', async () => {
    const refuse = ({ stream }) => stream && 'Your organization must be verified to stream this model.';
    const gateway = await serve(protocol, { profile: { refuse } });
    const { say } = await startBot(gateway.env);
    gateway.script({ ...create(), reasoning: 'pondering' }, 'Done.');
    expect(await say('ani', 'make it')).toBe('Done.');
    expect(gateway.refused).toHaveLength(1);
    expect(['pondering', 'meow'].map((text) => times(gateway.requests[1], text))).toEqual([1, 1]);
  });

  test('a filtered reply is dropped, and asked for again without the history', async () => {
    const gateway = await serve(protocol);
    const { say } = await startBot(gateway.env);
    gateway.script('Hm.', { content: 'First, take', finish_reason: 'content_filter' }, 'Hello.');
    await say('ani', 'something nasty');
    expect(await say('ani', 'halo')).toBe('Hello.');
    expect(gateway.requests.map((request) => times(request, 'something nasty'))).toEqual([1, 1, 0]);
  });

  test('reasoning that the service no longer accepts is left out, and the calls stay', async () => {
    const complaint =
      protocol === 'responses'
        ? 'The encrypted content for item rs_1 could not be verified.'
        : 'messages.1.content.0: The block is bound to a different conversation.';
    const refuse = (request) => times(request, 'pondering') > 0 && complaint;
    const gateway = await serve(protocol, { profile: { refuse } });
    const { say } = await startBot(gateway.env);
    gateway.script({ ...create(), reasoning: 'pondering' }, 'Done.');
    expect(await say('ani', 'make it')).toBe('Done.');
    expect(gateway.refused).toHaveLength(1);
    expect(times(gateway.requests[1], 'meow')).toBe(1);
  });
});

test.for([
  ['chat', 'responses'],
  ['chat', 'anthropic'],
  ['responses', 'anthropic'],
  ['responses', 'responses'],
  ['responses', 'chat'],
  ['anthropic', 'responses'],
  ['anthropic', 'chat'],
])('%s fails in mid-turn, and %s gets the calls without the reasoning', async ([from, to]) => {
  const first = await serve(from);
  const second = await serve(to, { key: FALLBACK_KEY });
  const { say } = await startBot({ ...first.env, ...asFallback(second) });
  const [made, opened] = [create(), read()];
  // As Kimi numbers its calls: with characters that others refuse, and anew in each step.
  if (from === 'chat') for (const { tool_calls } of [made, opened]) tool_calls[0].id = 'functions.workspace:0';
  first.script({ ...made, reasoning: 'pondering' }, opened, failing(404, 'No such model'));
  second.script('Done.');
  expect(await say('ani', 'make it')).toBe('Done.');
  expect(['meow', 'pondering', 'sealed', 'signature'].map((text) => times(second.requests, text))).toEqual([
    2, 0, 0, 0,
  ]);
});

test('the built bot speaks both without its development dependencies, and carries their licences', async () => {
  const root = tempDir();
  for (const name of ['dist', 'package.json']) cpSync(name, join(root, name), { recursive: true });
  for (const name of Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies)) {
    const link = join(root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link);
  }
  const first = await serve('responses');
  const second = await serve('anthropic', { key: FALLBACK_KEY });
  const env = { ...first.env, ...asFallback(second), CONFIG_TOKEN: TOKEN };
  const bot = await spawnBot(env, { main: join(root, 'dist/main.js') });
  await bot.ready();
  first.script(create(), failing(404, 'No such model'));
  second.script('Done.');
  const response = await fetch(`${bot.url}/api/playground`, {
    method: 'POST',
    headers: { authorization: `Bearer ${TOKEN}` },
    body: JSON.stringify({ from: 'ani', text: 'make it' }),
  });
  expect((await response.json()).replies.at(-1).text).toBe('Done.');
  expect(times(second.requests, 'meow')).toBe(1);
  const licences = readFileSync('dist/bundle-licences.txt', 'utf8');
  for (const text of ['@ai-sdk/openai', '@ai-sdk/anthropic', 'zod', 'TERMS AND CONDITIONS FOR USE'])
    expect(licences).toContain(text);
});
