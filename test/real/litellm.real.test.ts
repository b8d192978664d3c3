import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startAnthropicGateway } from '../support/anthropic-gateway.ts';
import { freePort, tempDir } from '../support/basics.ts';
import { startBot } from '../support/bot.ts';
import { startGateway, workspaceCalls } from '../support/gateway.ts';
import { startResponsesGateway } from '../support/responses-gateway.ts';
import { requireTool, startServer } from './servers.ts';

/** Each protocol's fake, and how LiteLLM is told to speak that protocol to it. */
const FAKES = {
  chat: {
    start: startGateway,
    path: '/v1',
    route: { model: 'hosted_vllm/fake-model', use_chat_completions_api: true },
  },
  responses: { start: startResponsesGateway, path: '/v1', route: { model: 'openai/responses/gpt-5.6' } },
  anthropic: { start: startAnthropicGateway, path: '', route: { model: 'anthropic/claude-sonnet-5-5' } },
};
const PROTOCOLS = Object.keys(FAKES);
/** Never a protocol to itself, which LiteLLM would pass on unread. */
const PAIRS = PROTOCOLS.flatMap((from) => PROTOCOLS.filter((to) => to !== from).map((to) => [from, to]));
/** Lists that LiteLLM downloads unless it is told to use its own copies. */
const LISTS = ['MODEL_COST_MAP', 'ANTHROPIC_BETA_HEADERS', 'AUTOROUTER_PRESETS', 'BLOG_POSTS', 'POLICY_TEMPLATES'];
const KEY = 'sk-a-key-for-the-litellm-of-the-tests';
const NOTE = 'Iuran "kas": Rp 5.000 🎉\n\tC:\\kelas\n';

/** A proxy that leads nowhere. It keeps the first line of whatever was meant for the outside. */
async function startDeadEnd() {
  const attempts = [];
  const server = createServer((socket) =>
    socket.once('data', (bytes) => {
      attempts.push(String(bytes).split('\r\n')[0]);
      socket.destroy();
    }),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { attempts, env: { http_proxy: url, https_proxy: url, no_proxy: '127.0.0.1' } };
}

/** Serves a model named `FROM-TO` for each pair, with a fake of its own behind it. */
async function startLiteLlm(program) {
  const fakes = {};
  const model_list = [];
  for (const [from, to] of PAIRS) {
    const { start, path, route } = FAKES[to];
    const fake = await start();
    onTestFinished(() => fake.close());
    fakes[`${from}-${to}`] = fake;
    const address = { api_base: new URL(fake.env.AI_BASE_URL).origin + path, api_key: fake.env.AI_API_KEY };
    model_list.push({ model_name: `${from}-${to}`, litellm_params: { ...route, ...address } });
  }
  const config = join(tempDir(), 'config.yaml');
  writeFileSync(config, JSON.stringify({ model_list, router_settings: { num_retries: 0 } }));
  const deadEnd = await startDeadEnd();
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  await startServer(
    program,
    ['--config', config, '--host', '127.0.0.1', '--port', port],
    `${origin}/health/liveliness`,
    {
      ...Object.fromEntries(LISTS.map((list) => [`LITELLM_LOCAL_${list}`, 'True'])),
      ...deadEnd.env,
      LITELLM_MASTER_KEY: KEY,
    },
  );
  return { url: `${origin}/v1`, fakes, attempts: deadEnd.attempts };
}

// One test, because LiteLLM takes longer to start than all the pairs take to run.
test('a tool call and an answer survive translation between any two protocols', async (context) => {
  const { url, fakes, attempts } = await startLiteLlm(requireTool(context, 'TEST_LITELLM'));
  for (const [from, to] of PAIRS) {
    const pair = `${from}-${to}`;
    const fake = fakes[pair];
    const { say, home, lines, stop } = await startBot({
      AI_PROTOCOL: from,
      AI_BASE_URL: url,
      AI_API_KEY: KEY,
      AI_MODEL: pair,
    });
    const [, id] = /id: (\w+)/.exec(await say('ani', '/ws new kas'));
    const calls = workspaceCalls(
      { action: 'write', path: 'kas.txt', content: NOTE },
      { action: 'read', path: 'kas.txt' },
    );
    fake.script(calls, 'Sudah dicatat, ya 🎉');
    const answer = await say('ani', 'catat iuran minggu ini');
    await stop();

    const why = `${pair}\n${lines.join('\n')}`;
    expect.soft(fake.violations, why).toEqual([]);
    expect.soft(answer, why).toContain('Sudah dicatat, ya 🎉');
    expect
      .soft(
        fake.requests.map(({ stream }) => stream),
        why,
      )
      .toEqual([true, true]);
    if (fake.requests.length !== 2) continue;
    const [first, second] = fake.requests.map((request) => JSON.stringify(request));
    expect.soft(first, why).toContain('catat iuran minggu ini');
    expect.soft(first, why).toContain('"name":"workspace"');
    // Once in the call that wrote it, and once in the result that read it back.
    expect.soft(second.match(/Rp 5\.000/g), why).toHaveLength(2);
    expect.soft(readFileSync(join(home.workspaces, id, 'kas.txt'), 'utf8'), why).toBe(NOTE);
  }
  expect(attempts).toEqual([]);
});
