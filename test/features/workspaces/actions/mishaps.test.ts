import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';

async function setUp() {
  const bot = await startBot();
  const [, id] = /id: (\w+)/i.exec(await bot.say('ani', '/ws new demo'));
  return { ...bot, id, ws: (rest) => bot.say('ani', `/ws ${rest}`) };
}

test('code on the first line of a write is not taken for the name', async () => {
  const { ws } = await setUp();
  expect(await ws('write c.js const x = 1;\nconsole.log(x)')).toContain('only the file name');
  expect(await ws('files')).not.toContain('c.js');
});

test('publishing again after unpublish does not widen the site', async () => {
  const { ws, url, id } = await setUp();
  for (const line of ['write dist/index.html\nhai', 'write notes.txt\nprivate', 'publish dist', 'unpublish', 'publish'])
    await ws(line);
  expect(await (await fetch(`${url}/site/${id}/`)).text()).toBe('hai');
  expect((await fetch(`${url}/site/${id}/notes.txt`)).status).toBe(404);
});

test('a workspace whose folder became a file works again', async () => {
  const { ws, home, id } = await setUp();
  rmSync(join(home.workspaces, id), { recursive: true, force: true });
  writeFileSync(join(home.workspaces, id), 'junk');
  await ws('write a.txt\nhai');
  expect(await ws('read a.txt')).toContain('hai');
});
