import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { toolResults, workspaceCalls } from '../../../support/gateway.ts';

async function setUp(values) {
  const bot = await startBot(values);
  const ws = (rest) => bot.say('ani', `/ws ${rest}`);
  const [, id] = /id: (\w+)/.exec(await ws('new demo'));
  await ws('write a.txt\nHalo dunia');
  return { ...bot, ws, root: join(bot.home.workspaces, id) };
}

test('a missed edit shows the real lines, and the second suggests a rewrite', async () => {
  const { ws, say, gateway } = await setUp();
  const edit = (old) => ({ action: 'edit', path: 'a.txt', old, new: 'kelas' });
  gateway.script(workspaceCalls(edit('Halo semua'), edit('Hai semua'), edit('dunia')), 'Done.');
  await say('ani', 'ubah');
  const [first, second, third] = toolResults(gateway.requests[1]);
  expect(first).toMatch(/closest lines:\nHalo dunia$/);
  expect(second).toContain('replace all of it with write');
  expect(third).toBe('Edited a.txt.\n1: Halo kelas');
  await ws('edit a.txt\nHalo\n===\nHai');
  expect(await ws('read a.txt')).toContain('Hai kelas');
});

test('mv renames, moves into folders, and replaces nothing', async () => {
  const { ws } = await setUp();
  expect(await ws('mv a.txt "my docs/"')).toBe('Moved a.txt to my docs/a.txt.');
  await ws('write a.txt\nnew');
  expect(await ws('mv a.txt "my docs"')).toContain('already exists');
  expect(await ws('mv "my docs" "my docs/inner"')).toContain('into itself');
  expect(await ws('mv a.txt ../a.txt')).toContain('not allowed');
  expect(await ws('mv b.txt c.txt')).toContain('no file "b.txt"');
  await ws('mv "my docs" docs');
  expect(await ws('read docs/a.txt')).toContain('Halo dunia');
});

test('rm takes a folder and can be undone, and neither it nor mv follows a link', async () => {
  const { ws, root, home } = await setUp();
  mkdirSync(join(home.root, 'outside'));
  writeFileSync(join(home.root, 'outside/decoy'), 'decoy');
  symlinkSync(join(home.root, 'outside'), join(root, 'link'));
  for (const line of ['rm link/decoy', 'mv link/decoy stolen', 'mv a.txt link/a.txt'])
    expect(await ws(line)).not.toMatch(/^(Removed|Moved)/);
  expect(await ws('rm link')).toBe('Removed link.');
  expect(readFileSync(join(home.root, 'outside/decoy'), 'utf8')).toBe('decoy');

  await ws('mv a.txt docs/a.txt');
  expect(await ws('rm .')).toContain('/ws delete');
  await ws('rm docs');
  expect(await ws('files')).toContain('is empty');
  await ws('undo');
  expect(await ws('read docs/a.txt')).toContain('Halo dunia');
});

test('rm is the way out of a workspace that is past its quota', async () => {
  const { ws, root } = await setUp({ WORKSPACE_QUOTA_MB: '1' });
  writeFileSync(join(root, 'big'), Buffer.alloc(2 << 20));
  expect(await ws('write b.txt\nb')).toContain('is full');
  expect(await ws('rm big')).toMatch(/Removed big.*cannot be undone/s);
  expect(await ws('write b.txt\nb')).toContain('Saved');
});
