import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { MAX_WAITING, MEGABYTE } from '../../../src/features/workspaces/limits.ts';
import { setUpWorkspaces } from './setup.ts';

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
  const { home, lend, create, write } = setUpWorkspaces({ WORKSPACE_QUOTA_MB: '1' });
  const id = await create({ big: '' });
  writeFileSync(join(home.workspaces, id, 'big'), Buffer.alloc(2 * MEGABYTE));
  await expect(lend(id, async () => 'ran')).rejects.toThrow('is full');
  await write(id, 'big', '');
  expect(await lend(id, async () => 'ran')).toBe('ran');
});

test('a write waits for a run in its own workspace only, and the line is bounded', async () => {
  const { lend, create, write } = setUpWorkspaces();
  const [id, other] = [await create({ a: 'old' }), await create()];
  const run = lend(id, async ({ root }) => {
    await write(other, 'a', 'elsewhere');
    await setTimeout(30);
    return readFileSync(join(root, 'a'), 'utf8');
  });
  const writes = Array.from({ length: MAX_WAITING - 1 }, () => write(id, 'a', 'new'));
  await expect(write(id, 'a', 'one too many')).rejects.toThrow('busy');
  expect(await run).toBe('old');
  await Promise.all(writes);
});

test('work that was cancelled while it waited does not start', async () => {
  const { lend, newTurn, create } = setUpWorkspaces();
  const lent = lend(await create(), async () => 'ran', newTurn({ signal: AbortSignal.abort(new Error('cancelled')) }));
  await expect(lent).rejects.toThrow('cancelled');
});
