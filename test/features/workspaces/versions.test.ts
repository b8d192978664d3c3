import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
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
