import { mkdir, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { OperatorError, Refusal } from '../../base/errors.ts';
import { removeTree } from '../../base/fence/tree.ts';
import type { BaseParts } from '../../base/parts.ts';
import { sizeBelow, totalOf } from '../../base/store/folders.ts';
import { LOGIN_MIGRATIONS, loginFileIn } from '../../base/store/login-file.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { type Condition, isSound, sizeOf } from '../../base/store/sqlite-file.ts';
import type { Workspaces } from '../../features/workspaces/index.ts';
import { restoreAdvice } from './advice.ts';
import {
  databaseIn,
  isHeld,
  listSnapshots,
  newestOf,
  packed,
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
  const { home, settings, diskBudget, log } = parts;
  const draft = join(home.drafts, 'snapshot');
  const booked = await bookDatabases(parts, running?.signal);
  const folder = snapshotFolder(home, kind, Date.now());
  let leftOut = 0;
  try {
    await mkdir(draft, { recursive: true, mode: 0o700 });
    const { bytes, login } = await packDatabases(parts, draft, running?.signal);
    if (login === 'damaged') log.warn(dataPhrases.loginLeftOut);
    diskBudget.give(booked - bytes);
    if (running) leftOut = await copyWorkspaces(parts, running, draft);
    await rename(draft, folder);
  } catch (error) {
    await removeTree(draft);
    diskBudget.forget();
    throw error;
  }
  // Age is left to the clean-up, which knows whether the clock can be believed.
  const surplus = expiredSnapshots(await listSnapshots(home), settings).filter((other) => other.folder !== folder);
  await removeSnapshots(parts, surplus);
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
 * Books room, for which old media give way and then `spare`, in its order. Nothing goes unless that is enough.
 * Those that went are taken off `spare`.
 */
async function book(parts: SnapshotParts, bytes: number, spare: Snapshot[]): Promise<boolean> {
  const { diskBudget } = parts;
  if (!(await diskBudget.couldTake(bytes - totalOf(spare.map((snapshot) => snapshot.bytes)).bytes))) return false;
  while (spare.length > 0 && !(await diskBudget.couldTake(bytes))) await removeSnapshots(parts, spare.splice(0, 1));
  return diskBudget.tryTake(bytes);
}

/**
 * Where room is short, a first pass checks the databases and finds their compressed size. The newest snapshot gives way
 * last of all, and only to one that is known to be sound: kept at any price, it would be the last one ever taken.
 */
async function bookDatabases(parts: SnapshotParts, signal?: AbortSignal): Promise<number> {
  const { home, diskBudget, log } = parts;
  const files = [home.database, loginFileIn(home.auth)];
  const plain = files.reduce((sum, file) => sum + sizeOf(file) + sizeOf(`${file}-wal`), 0);
  // The operator may just have deleted files to make room.
  diskBudget.forget();
  if (plain <= (await diskBudget.free()) && (await diskBudget.tryTake(plain))) return plain;

  const { bytes, login } = await packDatabases(parts, null, signal);
  const snapshots = await listSnapshots(home);
  const [newest, wayBack] = [newestOf(snapshots), wayBackOf(snapshots)];
  const spare = [...dispensable(snapshots), wayBack, newest]
    .filter((snapshot) => snapshot !== undefined)
    // It would be needed to get the login back.
    .filter((snapshot) => snapshot !== newest || isSound(login) || !isHeld(loginFileIn(snapshot.folder)));
  if (!(await book(parts, bytes, spare))) throw new OperatorError(dataPhrases.noRoom(bytes));
  if (wayBack && !spare.includes(wayBack)) log.warn(dataPhrases.wayBackRemoved);
  return bytes;
}

/** Without a draft it only checks and counts. */
async function packDatabases(
  { home, settings }: SnapshotParts,
  draft: string | null,
  signal?: AbortSignal,
): Promise<{ bytes: number; login: Condition }> {
  const main = await inChild(
    signal,
    'pack',
    home.database,
    draft && packed(databaseIn(home, draft)),
    MIGRATIONS.length,
  );
  if (!isSound(main.condition)) throw new OperatorError(await restoreAdvice(home, settings, false));
  const file = loginFileIn(home.auth);
  if (sizeOf(file) === 0) return { bytes: main.bytes, login: 'missing' };
  const login = await inChild(signal, 'pack', file, draft && packed(loginFileIn(draft)), LOGIN_MIGRATIONS.length);
  return { bytes: main.bytes + login.bytes, login: login.condition };
}

/** The most recently used come first, while two such snapshots would fit. Returns how many were left out. */
async function copyWorkspaces(parts: SnapshotParts, { workspaces, signal }: Running, draft: string): Promise<number> {
  const { home, settings, diskBudget } = parts;
  const spare = dispensable(await listSnapshots(home));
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
        if (own.bytes > 0 && (own.bytes > room || !(await book(parts, own.bytes, spare)))) return void leftOut++;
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
