import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from './support/basics.ts';
import { startGateway } from './support/gateway.ts';
import { spawnBot } from './support/process.ts';

function homeWith(files) {
  const dir = tempDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  return { dir };
}

test('with no settings it starts, says what is missing, and runs every command through chat', async () => {
  const bot = await spawnBot();
  const start = await bot.ready();
  for (const name of ['AI_BASE_URL', 'AI_MODEL', 'AI_API_KEY', 'OWNER_NUMBERS', 'PUBLIC_URL', '.env'])
    expect(start).toContain(name);
  expect(readFileSync(join(bot.dir, 'persona.yaml'), 'utf8')).toContain('name: Haikaru');

  await bot.ask('help', 'cleanup');
  await bot.ask('status', /WhatsApp: off[\s\S]*Sandbox: (basic|partial|full)/);
  // To its end, because its report also names the settings that the answers below must name.
  await bot.ask('doctor', /\] Sandbox: (basic|partial|full)[\s\S]*Pemeriksaan selesai/);
  await bot.ask('chat halo', 'AI_BASE_URL');
  await bot.ask('chat /help', '/ws');
  await bot.ask('chat .WS new demo', 'demo');
  await bot.ask(String.raw`chat /ws write a.js\nconst n = 6 * 7;\nconsole.log('stop\\n' + n);`, 'a.js');
  await bot.ask('chat /ws run a.js', '│ stop\n│ 42\n');
  await bot.ask(String.raw`chat /ws write index.html\n<h1>Hai</h1>`, 'index.html');
  const [link] = /\/site\/\w+\//.exec(await bot.ask('chat /ws publish', /\/site\/\w+\//));
  expect(await (await fetch(bot.url + link)).text()).toContain('<h1>Hai</h1>');
  await bot.ask('pair 0812', 'WA_ENABLED');
  await bot.ask('cleanup', 'Pembersihan selesai');
  await bot.ask('dance', 'Perintah tidak dikenal');

  bot.child.stdin.write('stop\n');
  expect(await bot.exited).toBe(0);
  expect(
    bot
      .output()
      .split('\n')
      .map((line) => line.trim()),
  ).not.toContain('stop');
  expect(bot.output().match(/AI-Haikaru ready/g)).toHaveLength(1);
});

test.for(['SIGINT', 'SIGTERM'])('%s stops it with code 0; a closed stdin and SIGUSR1 do nothing', async (signal) => {
  const bot = await spawnBot({ LOG_LEVEL: 'error' });
  await bot.ready();
  bot.child.stdin.end();
  bot.child.kill('SIGUSR1');
  expect((await fetch(`${bot.url}/healthz`)).status).toBe(200);
  bot.child.kill(signal);
  expect(await bot.exited).toBe(0);
  expect(bot.output()).not.toMatch(/debugger|inspector/i);
});

test('a turn that a crash cut short gets one notice and is not run again', async () => {
  const gateway = await startGateway();
  onTestFinished(gateway.close);
  gateway.script(() => new Promise(() => undefined));
  const env = { ...gateway.env, BOT_LANGUAGE: 'en' };
  const first = await spawnBot(env);
  await first.ready();
  first.child.stdin.write('chat think hard\n');
  await vi.waitFor(() => expect(gateway.requests).toHaveLength(1), 20_000);
  first.child.kill('SIGKILL');
  await first.exited;

  const second = await spawnBot(env, { dir: first.dir });
  await second.ready();
  expect((await second.ask('chat /help', '/ws')).match(/I was restarted/g)).toHaveLength(1);
  expect(gateway.requests).toHaveLength(1);
});

describe('bad input at start', () => {
  test('names each invalid setting, what is wrong and an example, but never a secret', async () => {
    const bot = await spawnBot({ CONFIG_TOKEN: 'hunter2' }, homeWith({ '.env': 'RUN_TIMEOUT_SECONDS=30s\n' }));
    expect(await bot.exited).toBe(1);
    expect(bot.output()).toMatch(
      /RUN_TIMEOUT_SECONDS is invalid: "30s".*whole number.*Example: RUN_TIMEOUT_SECONDS=60/,
    );
    expect(bot.output()).toContain('CONFIG_TOKEN tidak valid');
    expect(bot.output()).not.toMatch(/hunter2|\bat .*\.js/);
  });

  test('names the key of a broken persona and leaves the file alone', async () => {
    const bot = await spawnBot({}, homeWith({ 'persona.yaml': 'name: []\ncharacter: x\n' }));
    expect(await bot.exited).toBe(1);
    expect(bot.output()).toMatch(/persona.yaml: "name" must be.*Example: name: Haikaru/);
    expect(readFileSync(join(bot.dir, 'persona.yaml'), 'utf8')).toBe('name: []\ncharacter: x\n');
  });

  test.for(['PORT', 'SITE_PORT'])('names %s when it is in use', async (setting) => {
    const taken = createServer().listen(0, '127.0.0.1');
    await once(taken, 'listening');
    onTestFinished(() => void taken.close());
    const { port } = taken.address();
    const bot = await spawnBot({ [setting]: String(port) });
    expect(await bot.exited).toBe(1);
    expect(bot.output()).toMatch(new RegExp(`Port ${port} is in use.* set ${setting} `));
  });
});
