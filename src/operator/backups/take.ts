import { mkdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { OperatorError, Refusal } from '../../base/errors.ts';
import { removeTree } from '../../base/fence/tree.ts';
import type { BaseParts } from '../../base/parts.ts';
import { sizeBelow } from '../../base/store/folders.ts';
import { LOGIN_MIGRATIONS, loginFileIn } from '../../base/store/login-file.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { sizeOf } from '../../base/store/sqlite-file.ts';
import type { Workspaces } from '../../features/workspaces/index.ts';
import { restoreAdvice } from './advice.ts';
import {
  databaseIn,
  listSnapshots,
  type Snapshot,
  type SnapshotKind,
  snapshotFolder,
  wayBackOf,
  workspacesIn,
} from './catalog.ts';
import { copyFiles, ownFiles } from './copy-files.ts';
import { inChild } from './in-child.ts';
import { dataPhrases, type Taken } from './phrases.ts';
import { dispensable, expiredSnapshots, snapshotShare } from './rotation.ts';

export type SnapshotParts = Omit<BaseParts, 'db'>;

/** Absent before a migration, which changes no workspace's files. */
interface Running {
  readonly workspaces: Workspaces;
  readonly signal: AbortSignal;
}

/** Takes a snapshot, then removes those that it makes surplus. Only one may be under way. */
export async function takeSnapshot(parts: SnapshotParts, kind: SnapshotKind, running?: Running): Promise<Taken> {
  const { home, settings, diskBudget } = parts;
  const draft = join(home.drafts, 'snapshot');
  const booked = await bookDatabases(parts);
  const folder = snapshotFolder(home, kind, Date.now());
  let leftOut = 0;
  try {
    await mkdir(draft, { recursive: true, mode: 0o700 });
    await copyDatabases(parts, draft, running?.signal);
    if (running) leftOut = await copyWorkspaces(parts, running, draft);
    await rename(draft, folder);
  } catch (error) {
    await removeTree(draft);
    diskBudget.forget();
    throw error;
  }
  diskBudget.give(booked - sizeOf(databaseIn(home, folder)) - sizeOf(loginFileIn(folder)));
  await removeSnapshots(parts, expiredSnapshots(await listSnapshots(home), settings, Date.now()));
  return { name: basename(folder), bytes: await sizeBelow(folder), leftOut };
}

/** Each leaves the list whole, so that a kill leaves no part of one behind: the next start empties the drafts. */
export async function removeSnapshots(
  { home, diskBudget }: SnapshotParts,
  snapshots: readonly Snapshot[],
): Promise<void> {
  for (const { name, folder } of snapshots) {
    await mkdir(home.drafts, { recursive: true, mode: 0o700 });
    await rename(folder, join(home.drafts, name));
    diskBudget.give(await removeTree(join(home.drafts, name)));
  }
}

/**
 * Older snapshots make way, then media, and last the way back from a restore. Nothing goes unless that is enough,
 * and never the newest snapshot: it is all there is if this one fails.
 */
async function bookDatabases(parts: SnapshotParts): Promise<number> {
  const { home, diskBudget, log } = parts;
  const files = [home.database, loginFileIn(home.auth)];
  const bytes = files.reduce((sum, file) => sum + sizeOf(file) + sizeOf(`${file}-wal`), 0);
  // The operator may just have deleted files to make room.
  diskBudget.forget();
  const snapshots = await listSnapshots(home);
  const [older, wayBack] = [dispensable(snapshots), wayBackOf(snapshots)];
  const removable = older.reduce((sum, snapshot) => sum + snapshot.bytes, wayBack?.bytes ?? 0);
  if (!(await diskBudget.couldTake(bytes - removable))) throw new OperatorError(dataPhrases.noRoom(bytes));
  for (const snapshot of older) {
    if (bytes <= (await diskBudget.free())) break;
    await removeSnapshots(parts, [snapshot]);
  }
  if (wayBack && !(await diskBudget.couldTake(bytes))) {
    await removeSnapshots(parts, [wayBack]);
    log.warn(dataPhrases.wayBackRemoved);
  }
  if (!(await diskBudget.tryTake(bytes))) throw new OperatorError(dataPhrases.noRoom(bytes));
  return bytes;
}

async function copyDatabases(
  { home, settings, log }: SnapshotParts,
  draft: string,
  signal?: AbortSignal,
): Promise<void> {
  const condition = await inChild(signal, 'copy', home.database, databaseIn(home, draft), MIGRATIONS.length);
  if (condition === 'damaged' || condition === 'missing')
    throw new OperatorError(await restoreAdvice(home, settings, false));
  const login = loginFileIn(home.auth);
  if (sizeOf(login) === 0) return;
  if ((await inChild(signal, 'copy', login, loginFileIn(draft), LOGIN_MIGRATIONS.length)) !== 'damaged') return;
  await rm(loginFileIn(draft), { force: true });
  log.warn(dataPhrases.loginLeftOut);
}

/** The most recently used come first, while two such snapshots would fit. Returns how many were left out. */
async function copyWorkspaces(parts: SnapshotParts, { workspaces, signal }: Running, draft: string): Promise<number> {
  const { settings, diskBudget } = parts;
  const share = snapshotShare(settings);
  // A large database must not cost every workspace its copy.
  let room = Math.max(share / 2 - (await sizeBelow(draft)), share / 10);
  let leftOut = 0;
  for (const { id } of workspaces.store.all().sort((a, b) => b.touchedAt - a.touchedAt)) {
    signal.throwIfAborted();
    const target = join(workspacesIn(draft), id);
    try {
      await workspaces.atRest(id, async (files) => {
        const own = await ownFiles(files);
        // People's photos are not removed to make room for a copy.
        if (own.bytes > 0 && own.bytes > Math.min(room, await diskBudget.free())) return void leftOut++;
        await diskBudget.take(own.bytes);
        await copyFiles(files, own, target, signal);
        room -= own.bytes;
      });
    } catch (error) {
      // One workspace that is busy or cannot be read must not cost the others their snapshot.
      if (!(error instanceof Refusal)) throw error;
      await removeTree(target);
      diskBudget.forget();
      leftOut++;
    }
  }
  return leftOut;
}
