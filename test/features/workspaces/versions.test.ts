import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sizeBelow } from '../../../src/base/store/folders.ts';
import { MAX_CHECKPOINTS, MEGABYTE } from '../../../src/features/workspaces/limits.ts';
import { workspaceCalls } from '../../support/gateway.ts';
import { setUpWorkspaces } from './setup.ts';
import { setUp } from './versions-setup.ts';

const DAY = 86_400_000;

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

  test('is warned of once on day 27 and removed on day 30', async () => {
    const { wait, night, root } = await idleFor(26.9);
    expect(await night()).toEqual(QUIET);
    wait(0.1);
    expect(await night()).toEqual(WARNED);
    wait(2.9);
    expect(await night()).toEqual(QUIET);
    wait(0.1);
    expect((await night()).removed).toBe(1);
    expect(existsSync(root)).toBe(false);
  });

  test('is saved by a visit, which is written down once an hour, and not by a miss', async () => {
    const { wait, night, url, id, sql } = await idleFor(28);
    expect(await night()).toEqual(WARNED);
    const times = () => sql('SELECT touched_at, warned_at FROM workspaces');
    const warned = times();
    await fetch(`${url}/site/${id}/missing`);
    expect(times()).toEqual(warned);
    await fetch(`${url}/site/${id}/`);
    wait(0.01);
    const visited = times();
    await fetch(`${url}/site/${id}/`);
    expect(times()).toEqual(visited);
    wait(20);
    expect(await night()).toEqual(QUIET);
  });

  test('that is kept forever can be restored long after a member deleted it', async () => {
    const { night, ws, sql, contents } = await idleFor(0);
    sql('UPDATE workspaces SET kept = 1');
    expect(await ws('delete')).toContain('at any time');
    sql('UPDATE workspaces SET deleted_at = 1');
    expect(await night()).toEqual(QUIET);
    expect(await ws('restore demo')).toContain('is back');
    expect(contents()).toEqual({ 'index.html': 'hai' });
  });

  test('waits while its group is muted, also after a warning, and is warned afterwards', async () => {
    const { wait, night, sql } = await idleFor(40);
    for (let round = 0; round < 2; round++) {
      sql('UPDATE chats SET muted = 1');
      wait(10);
      expect([await night(), await night()]).toEqual([QUIET, QUIET]);
      sql('UPDATE chats SET muted = 0');
      expect(await night()).toEqual(WARNED);
    }
  });

  describe('under a clock that leaps', () => {
    function setClock(time) {
      vi.useFakeTimers({ toFake: ['Date'], now: time });
      onTestFinished(() => void vi.useRealTimers());
    }

    test.for([40, -40])('by %i days for a moment loses nothing, and keeps no future time', async (days) => {
      const { night, ws, sql, bot } = await idleFor(28);
      await night();
      for (const text of ['new old group', 'delete', 'new idle group', 'new busy group']) await ws(text);
      const now = Date.now();
      setClock(now + days * DAY);
      if (days > 0) await ws('write a.txt\n1');
      for (const _ of [1, 2]) expect((await bot.cleanUp()).workspaces.count).toBe(0);
      setClock(now);
      expect((await bot.cleanUp()).workspaces.count).toBe(0);
      const future =
        'SELECT 1 FROM workspaces WHERE touched_at > ?1 OR warned_at > ?1 UNION SELECT 1 FROM checkpoints WHERE at > ?1';
      expect(sql(future, now)).toEqual([]);
    });

    test('and stays there goes a night later', async () => {
      const { night } = await idleFor(28);
      await night();
      setClock(Date.now() + 40 * DAY);
      expect((await night()).removed).toBe(0);
      setClock(Date.now() + DAY);
      expect((await night()).removed).toBe(1);
    });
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
