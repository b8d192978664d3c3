import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { requireProgram } from '../../support/basics.ts';
import { startBot, TOKEN } from '../../support/bot.ts';
import { spawnBot } from '../../support/process.ts';

async function startProcess(env = {}) {
  const bot = await spawnBot({ CONFIG_TOKEN: TOKEN, BOT_LANGUAGE: 'en', USER_REQUESTS_PER_MINUTE: '0', ...env });
  await bot.ready();
  const api = (path, init) =>
    fetch(`${bot.url}/api/${path}`, { ...init, headers: { authorization: `Bearer ${TOKEN}` } });
  const ws = (rest, file) =>
    api('playground', { method: 'POST', body: JSON.stringify({ from: 'ani', text: `/ws ${rest}`, file }) }).then(
      (response) => response.text(),
      () => 'killed',
    );
  const [, id] = /id: (\w+)/.exec(await ws('new demo'));
  await ws('write 0.txt\nmine');
  async function startAgain() {
    await bot.exited;
    const { say } = await startBot({}, { dir: bot.dir });
    return say('ani', '/ws history');
  }
  const kill = () => bot.child.kill('SIGKILL');
  return { api, ws, id, kill, startAgain, root: join(bot.dir, 'data/workspaces', id) };
}

test.for(['import', 'undo'])('a kill halfway through an %s of 600 files takes all of it back', async (verb) => {
  const { ws, root, kill, startAgain } = await startProcess();
  const zip = zipSync(
    Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`${n}.txt`, Buffer.from(`file ${n}`)])),
  );
  const file = { name: 'a.zip', mime: 'application/zip', base64: Buffer.from(zip).toString('base64') };
  if (verb === 'undo') {
    await ws('import', file);
    await ws('undo');
  }
  const watcher = watch(root, () => readdirSync(root).length >= 50 && kill());
  onTestFinished(() => watcher.close());
  expect(await (verb === 'undo' ? ws('undo 1') : ws('import', file))).toBe('killed');
  expect(readdirSync(root).length).toBeLessThan(600);

  const history = await startAgain();
  expect(readdirSync(root)).toEqual(['0.txt']);
  expect(readFileSync(join(root, '0.txt'), 'utf8')).toBe('mine');
  expect(history.match(/^\d\. /gm)).toHaveLength(verb === 'undo' ? 3 : 1);
  expect(history).not.toContain('cut short');
});

test('a killed install leaves no staging folder', async (context) => {
  const silent = createServer().listen(0, '127.0.0.1');
  await once(silent, 'listening');
  onTestFinished(() => silent.close().closeAllConnections());
  const { api, ws, id, root, kill, startAgain } = await startProcess({
    NPM_REGISTRY_URL: `http://127.0.0.1:${silent.address().port}`,
  });
  requireProgram(context, (await (await api('status')).json()).sandbox.tier === 'full', 'Landlock');
  const asked = once(silent, 'request');
  void ws('install npm left-pad');
  await asked;
  kill();
  expect(existsSync(`${root}.staging`)).toBe(true);
  expect(await startAgain()).toMatch(/:\n1\. .*\+ 0.txt$/);
  expect(readdirSync(join(root, '..'))).toEqual([id]);
});
