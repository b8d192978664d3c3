import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MAX_WAITING, MEGABYTE } from '../../src/workspace/limits.ts';
import { setUpWorkspaces, signal } from './setup.ts';

const DAY = 86_400_000;

test('a write past the quota is refused and the old file stays', async () => {
  const { home, create, write } = setUpWorkspaces({ WORKSPACE_QUOTA_MB: '1' });
  const id = await create({ big: Buffer.alloc(MEGABYTE - 3), small: 'abc' });
  await expect(write(id, 'small', 'abcd')).rejects.toThrow('quota is 1 MB');
  expect(readFileSync(join(home.workspaces, id, 'small'), 'utf8')).toBe('abc');
});

test('writes at the same moment cannot share the same free space', async () => {
  const { create, write } = setUpWorkspaces({ WORKSPACE_QUOTA_MB: '1' });
  const id = await create();
  const results = await Promise.allSettled(['a', 'b'].map((name) => write(id, name, Buffer.alloc(600_000))));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
});

test('nothing runs in a full workspace until a file is shrunk', async () => {
  const { home, workspaces, create, write } = setUpWorkspaces({ WORKSPACE_QUOTA_MB: '1' });
  const id = await create({ big: '' });
  writeFileSync(join(home.workspaces, id, 'big'), Buffer.alloc(2 * MEGABYTE));
  await expect(workspaces.lend(id, signal, async () => 'ran')).rejects.toThrow('is full');
  await write(id, 'big', '');
  expect(await workspaces.lend(id, signal, async () => ({ output: 'ran' }))).toMatchObject({ output: 'ran' });
});

test('a write waits for a run in its own workspace only, and the line is bounded', async () => {
  const { workspaces, create, write } = setUpWorkspaces();
  const [id, other] = [await create({ a: 'old' }), await create()];
  const run = workspaces.lend(id, signal, async ({ root }) => {
    await write(other, 'a', 'elsewhere');
    await setTimeout(30);
    return { output: readFileSync(join(root, 'a'), 'utf8') };
  });
  const writes = Array.from({ length: MAX_WAITING - 1 }, () => write(id, 'a', 'new'));
  await expect(write(id, 'a', 'one too many')).rejects.toThrow('busy');
  expect((await run).output).toBe('old');
  await Promise.all(writes);
});

test('work that was cancelled while it waited does not start', async () => {
  const { workspaces, create } = setUpWorkspaces();
  const lent = workspaces.lend(await create(), AbortSignal.abort(new Error('cancelled')), async () => 'ran');
  await expect(lent).rejects.toThrow('cancelled');
});

test('idle workspaces go, visited or not; touched ones stay', async () => {
  const { home, db, workspaces, create } = setUpWorkspaces();
  const [idle, empty, used] = [await create({ 'index.html': '12345' }), await create(), await create({ a: 'x' })];
  const then = Date.now() - 30 * DAY;
  db.run("UPDATE workspaces SET touched_at = ?, site_folder = ''", then);
  expect(await workspaces.openSiteFile(idle, ['index.html'])).toMatchObject({ size: 5 });
  workspaces.records.touch(used);

  expect(await workspaces.removeIdle(then + 30 * DAY - 1)).toEqual({ count: 0, bytes: 0 });
  expect(await workspaces.removeIdle(then + 30 * DAY)).toEqual({ count: 2, bytes: 5 });
  expect([idle, empty, used].map((id) => Boolean(workspaces.records.get(id)))).toEqual([false, false, true]);
  expect([idle, used].map((id) => existsSync(join(home.workspaces, id)))).toEqual([false, true]);
  await expect(workspaces.lend(idle, signal, async () => 'ran')).rejects.toThrow('No such workspace');
});
