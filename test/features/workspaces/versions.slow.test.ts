import { existsSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { MEGABYTE } from '../../../src/features/workspaces/limits.ts';
import { tempDir } from '../../support/basics.ts';
import { setUp } from './versions-setup.ts';

const DAY = 86_400_000;

test('what a program destroys comes back, and it cannot reach the checkpoints', async () => {
  const { ws, contents, id } = await setUp();
  await ws('write data/a.txt\nprecious');
  await ws(
    `write wipe.js\nconst fs = require('fs'); fs.rmSync('data', { recursive: true }); fs.writeFileSync('data', ''); fs.readdirSync('../../checkpoints/${id}')`,
  );
  const before = contents();
  expect(await ws('run wipe.js')).toContain('ERR_ACCESS_DENIED');
  expect(contents().data).toBe('');
  await ws('undo');
  expect(contents()).toEqual(before);
});

test('a program that passes the quota loses its changes to existing files too', async () => {
  const { ws, contents } = await setUp({ WORKSPACE_QUOTA_MB: '1' });
  await ws('write log.txt\nfirst');
  await ws('write a.js\nfor (;;) require("fs").appendFileSync("log.txt", "x".repeat(1e5))');
  expect(await ws('run a.js')).toContain('disk quota');
  expect(contents()['log.txt']).toBe('first');
});

describe('deleting', () => {
  test.for(['restore demo', 'restore', 'undo'])(
    'closes the site and the files, and %s brings them back',
    async (verb) => {
      const { ws, url, id, sql } = await setUp();
      await ws('write index.html\nhai');
      await ws('publish');
      expect(await ws('delete')).toContain('7 days');
      expect((await fetch(`${url}/site/${id}/`)).status).toBe(404);
      expect(await ws('read index.html')).toContain('was deleted');
      expect(await ws('use demo')).toContain('No such workspace');
      expect(await ws('list')).not.toContain('demo');
      expect(await ws(verb)).toContain('is back');
      expect(await ws('read index.html')).toContain('hai');
      expect(sql("SELECT detail FROM audit WHERE detail LIKE 'delete%'")).toEqual([{ detail: `delete ${id}` }]);
    },
  );

  test('is final after seven days', async () => {
    const { ws, bot, sql, root, home, id } = await setUp();
    for (const line of ['write a\n1', 'write a\n2', 'delete']) await ws(line);
    for (const [days, count] of [
      [6.9, 0],
      [7, 1],
    ]) {
      sql('UPDATE workspaces SET deleted_at = ?', Date.now() - Math.round(days * DAY));
      expect((await bot.cleanUp()).workspaces.count).toBe(count);
    }
    expect([root, join(home.checkpoints, id)].filter(existsSync)).toEqual([]);
  });
});

describe('DISK_BUDGET_MB', () => {
  const fill = (megabytes) => `write a.js\nrequire("fs").writeFileSync("big", Buffer.alloc(${megabytes * MEGABYTE}))`;

  test('holds for a program that is within its quota', async () => {
    const { ws, contents } = await setUp({ DISK_BUDGET_MB: '6' });
    await ws(fill(10));
    expect(await ws('run a.js')).toContain("server's disk is full");
    expect(Object.keys(contents())).toEqual(['a.js']);
    await ws(fill(1));
    expect(await ws('run a.js')).toContain('big (1.0 MB)');
  });

  test('the oldest media make room before anything is refused', async () => {
    const dir = tempDir();
    const { media } = prepareHome(dir);
    for (const days of [1, 2, 3]) {
      writeFileSync(join(media, `${days}`), Buffer.alloc(5 * MEGABYTE));
      utimesSync(join(media, `${days}`), new Date(), new Date(Date.now() - days * DAY));
    }
    const { ws } = await setUp({ DISK_BUDGET_MB: '20' }, { dir });
    await ws(fill(7));
    expect(await ws('run a.js')).toContain('big (7.0 MB)');
    expect(readdirSync(media)).toEqual(['1', '2']);
  });
});

test('odd names, long paths and packages do not derail the history', async () => {
  const { ws, contents } = await setUp();
  await ws('write ./Q: soal.txt\nsoal');
  await ws('write a.js\nrequire("fs").mkdirSync(Array(4).fill("x".repeat(200)).join("/"), { recursive: true })');
  expect(await ws('run a.js')).toContain('too many files');
  await ws('write node_modules/a.js\n1');
  expect(await ws('undo')).toContain('installed packages, which undo leaves');
  expect(Object.keys(contents()).sort()).toEqual(['Q: soal.txt', 'a.js', 'node_modules/a.js']);
});

test('a run that is refused for lack of disk costs no media, and undo works on a full disk', async () => {
  const dir = tempDir();
  const { media } = prepareHome(dir);
  writeFileSync(join(media, 'photo'), 'photo');
  utimesSync(join(media, 'photo'), new Date(), new Date(Date.now() - DAY));
  const { ws, contents } = await setUp({ DISK_BUDGET_MB: '20' }, { dir });
  await ws('write a.js\nrequire("fs").writeFileSync("big", Buffer.alloc(process.argv[2] << 20))');
  expect(await ws('run a.js 25')).toContain('disk is full');
  expect(await ws('run a.js 12')).toContain('big (12.0 MB)');
  await ws('undo');
  expect([Object.keys(contents()), readdirSync(media)]).toEqual([['a.js'], ['photo']]);
});
