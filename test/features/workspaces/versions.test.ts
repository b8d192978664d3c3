import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { sizeBelow } from '../../../src/base/store/folders.ts';
import { MAX_CHECKPOINTS, MEGABYTE } from '../../../src/features/workspaces/limits.ts';
import { tempDir } from '../../support/basics.ts';
import { startBot } from '../../support/bot.ts';
import { workspaceCalls } from '../../support/gateway.ts';
import { setUpWorkspaces } from './setup.ts';

const DAY = 86_400_000;

async function setUp(values, options) {
  const bot = await startBot(values, options);
  const ws = (rest, from = 'ani') => bot.say(from, `/ws ${rest}`, { group: 'kelas', admin: true });
  const [, id] = /id: (\w+)/.exec(await ws('new demo group'));
  const root = join(bot.home.workspaces, id);
  const contents = () =>
    Object.fromEntries(
      readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .map((path) => [path.slice(root.length + 1), readFileSync(path, 'utf8')]),
    );
  return { ...bot, ws, id, root, contents };
}

describe('history and undo', () => {
  test('a turn is one change, a run that changes nothing is none, and undo steps back and forth', async () => {
    const { ws, say, gateway, contents } = await setUp();
    await ws('write a.txt\none');
    await ws('use demo', 'budi');
    gateway.script(
      workspaceCalls(
        { action: 'write', path: 'a.txt', content: 'two' },
        { action: 'write', path: 'js/b.js', content: '1' },
      ),
      'Done.',
    );
    await say('budi', 'change it', { group: 'kelas', admin: true });
    await ws('run js/b.js');
    expect(await ws('history')).toMatch(/:\n1\. budi, .*: \+ js\/b.js, ~ a.txt\n2\. ani, .*: \+ a.txt$/);

    expect(await ws('undo')).toContain('budi');
    expect(contents()).toEqual({ 'a.txt': 'one' });
    await ws('undo 1');
    expect(contents()).toEqual({ 'a.txt': 'two', 'js/b.js': '1' });
    await ws('undo');
    expect(contents()).toEqual({ 'a.txt': 'one' });
    await ws('undo');
    expect(contents()).toEqual({});
    expect(await ws('undo')).toContain('no such change');
  });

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

  test('checkpoints are bounded in number and in size', async () => {
    const { workspaces, home, create, write } = setUpWorkspaces({ WORKSPACE_QUOTA_MB: '1' });
    const id = await create();
    for (let i = 0; i < MAX_CHECKPOINTS + 3; i++) await write(id, 'a', String(i));
    expect(workspaces.journal.entries(id)).toHaveLength(MAX_CHECKPOINTS);
    for (let i = 0; i < 6; i++) await write(id, 'a', randomBytes(400_000));
    expect(workspaces.journal.entries(id)).toHaveLength(2);
    expect(await sizeBelow(home.checkpoints)).toBeLessThan(MEGABYTE);
  });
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

describe('D5: an idle workspace', () => {
  async function idleFor(days) {
    const bot = await setUp();
    await bot.ws('write index.html\nhai');
    await bot.ws('publish');
    const wait = (more) =>
      bot.sql('UPDATE workspaces SET touched_at = touched_at - ?1, warned_at = warned_at - ?1', Math.round(more * DAY));
    wait(days);
    async function night() {
      const { workspaces } = await bot.bot.cleanUp();
      return { removed: workspaces.count, said: await bot.say('eka', 'hm', { group: 'kelas', addressed: false }) };
    }
    return { ...bot, wait, night };
  }
  const QUIET = { removed: 0, said: '' };
  const WARNED = { removed: 0, said: expect.stringMatching(/removed in 3 days.*"demo"/) };

  test('is warned of once on day 27 and removed on day 30, whoever visits its site', async () => {
    const { wait, night, url, id, root } = await idleFor(26.9);
    expect(await night()).toEqual(QUIET);
    wait(0.1);
    expect(await night()).toEqual(WARNED);
    wait(2.9);
    expect((await fetch(`${url}/site/${id}/`)).status).toBe(200);
    expect(await night()).toEqual(QUIET);
    wait(0.1);
    expect((await night()).removed).toBe(1);
    expect(existsSync(root)).toBe(false);
  });

  test('gets its three days even after a long shutdown, and any use saves it', async () => {
    const { wait, night, ws } = await idleFor(400);
    expect(await night()).toEqual(WARNED);
    expect(await night()).toEqual(QUIET);
    await ws('files');
    wait(3);
    expect(await night()).toEqual(QUIET);
    wait(100);
    expect(await night()).toEqual(WARNED);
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
