import { realpathSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { type Home, prepareHome } from '../../base/config/home.ts';
import { errorCode, OperatorError } from '../../base/errors.ts';
import { Fence } from '../../base/fence/fence.ts';
import { removeTree } from '../../base/fence/tree.ts';
import { LOGIN_MIGRATIONS, loginFileIn } from '../../base/store/login-file.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { storePhrases } from '../../base/store/phrases.ts';
import { type Condition, isSound, moveDatabase, sizeOf } from '../../base/store/sqlite-file.ts';
import { isPackagePath } from '../../features/workspaces/index.ts';
import {
  databaseIn,
  isHeld,
  listSnapshots,
  packed,
  type Snapshot,
  snapshotFolder,
  timeStamp,
  workspacesIn,
} from './catalog.ts';
import { copyFiles, ownFiles } from './copy-files.ts';
import { inChild } from './in-child.ts';
import { dataPhrases, type Restored } from './phrases.ts';
import type { SnapshotParts } from './take.ts';

/** Puts the prepared copy in place. The bot must be stopped. */
export type Swap = () => Promise<Restored>;

/** Copies and checks a snapshot while the bot runs on, so that a bad one changes nothing. */
export async function prepareRestore(parts: SnapshotParts, snapshot: Snapshot, signal: AbortSignal): Promise<Swap> {
  const { home, diskBudget } = parts;
  const draft = join(home.drafts, 'restore');
  try {
    await mkdir(draft, { recursive: true, mode: 0o700 });
    const source = databaseIn(home, snapshot.folder);
    const unpacked = sizeOf(packed(source)) > 0 ? await inChild(signal, 'unpack', packed(source), null) : 0;
    if (unpacked === 'damaged') throw new OperatorError(dataPhrases.badSnapshot);
    // Old media give way to the copy. If that is not enough, a restore still matters more than the budget.
    if (await diskBudget.couldTake(snapshot.bytes + unpacked)) await diskBudget.tryTake(snapshot.bytes + unpacked);
    const condition = await inChild(signal, 'extract', source, databaseIn(home, draft), MIGRATIONS.length);
    if (condition === 'newer') throw new OperatorError(storePhrases.tooNew(relative(home.root, source)));
    if (!isSound(condition)) throw new OperatorError(dataPhrases.badSnapshot);
    for (const id of await foldersIn(workspacesIn(snapshot.folder))) {
      const files = new Fence(join(realpathSync(workspacesIn(snapshot.folder)), id));
      await copyFiles(files, await ownFiles(files), join(workspacesIn(draft), id), signal);
    }
    const present = await inChild(signal, 'examine', home.database, MIGRATIONS.length);
    return () => swap(home, draft, present).finally(() => removeTree(draft));
  } catch (error) {
    await removeTree(draft);
    diskBudget.forget();
    throw error;
  }
}

/** The database leaves first and arrives last, so a swap that is cut short shows as a lost one and can be repeated. */
async function swap(home: Home, draft: string, present: Condition): Promise<Restored> {
  // The operator may have deleted folders while the bot ran.
  prepareHome(home.root);
  const now = Date.now();
  const hadPresent = present === 'current';
  const known = new Set(
    await inChild(undefined, 'settle', databaseIn(home, draft), now, hadPresent ? home.database : null),
  );
  const damaged = join(home.damaged, timeStamp(now));
  const aside = isSound(present) ? snapshotFolder(home, 'replaced', now) : damaged;
  const login = await mendLogin(home, draft, damaged);

  moveDatabase(home.database, aside);
  await swapWorkspaces(home, known, workspacesIn(draft), workspacesIn(aside));
  await rename(databaseIn(home, draft), home.database);
  if (isSound(present)) await compress(home, aside, draft);
  return { aside: relative(home.root, aside), hadPresent, login };
}

/** Two plain databases might not fit in the budget. If there is no room to compress it, it stays as it is, and restores too. */
async function compress(home: Home, folder: string, draft: string): Promise<void> {
  const [file, target] = [databaseIn(home, folder), packed(databaseIn(home, draft))];
  const outcome = await inChild(undefined, 'pack', file, target, MIGRATIONS.length).catch(() => undefined);
  if (!outcome || !isSound(outcome.condition)) return;
  await rename(target, packed(file));
  moveDatabase(file, draft);
}

/** Moves the files of every workspace but those that stay. */
export async function setWorkspacesAside(home: Home, stays: (id: string) => boolean, aside: string): Promise<void> {
  for (const id of await foldersIn(home.workspaces)) {
    // The built-in libraries have their folder beside the workspaces.
    if (stays(id) || isPackagePath(id)) continue;
    await mkdir(aside, { recursive: true, mode: 0o700 });
    await rename(join(home.workspaces, id), join(aside, id));
  }
}

export async function removeStrayCheckpoints(home: Home, known: ReadonlySet<string>): Promise<void> {
  for (const id of await foldersIn(home.checkpoints)) if (!known.has(id)) await removeTree(join(home.checkpoints, id));
}

/** A workspace whose files the snapshot lacks keeps those that it has. */
async function swapWorkspaces(home: Home, known: ReadonlySet<string>, incoming: string, aside: string): Promise<void> {
  const arriving = new Set((await foldersIn(incoming)).filter((id) => known.has(id)));
  await setWorkspacesAside(home, (id) => known.has(id) && !arriving.has(id), aside);
  for (const id of arriving) {
    await rename(join(incoming, id), join(home.workspaces, id));
    for (const name of (await foldersIn(join(aside, id))).filter(isPackagePath)) {
      await rename(join(aside, id, name), join(home.workspaces, id, name));
    }
  }
  await removeStrayCheckpoints(home, known);
}

/**
 * Signal's keys move on with every message, so a login is never taken back in time. Only one that is lost is
 * replaced, by the newest copy in any snapshot. One that was logged out stays so.
 */
async function mendLogin(home: Home, draft: string, damaged: string): Promise<Restored['login']> {
  const file = loginFileIn(home.auth);
  const condition = sizeOf(file) ? await inChild(undefined, 'examine', file, LOGIN_MIGRATIONS.length) : 'missing';
  if (condition === 'newer') return 'kept';
  if (condition === 'current' || condition === 'older') {
    const state = await inChild(undefined, 'loginState', file);
    if (state === 'linked') return 'kept';
    if (state === 'ended') return 'none';
  }
  const copy = loginFileIn(draft);
  for (const { folder } of await listSnapshots(home)) {
    if (!isHeld(loginFileIn(folder))) continue;
    await rm(copy, { force: true });
    const copied = await inChild(undefined, 'extract', loginFileIn(folder), copy, LOGIN_MIGRATIONS.length);
    const state = copied === 'current' || copied === 'older' ? await inChild(undefined, 'loginState', copy) : copied;
    if (state === 'ended') break;
    if (state !== 'linked') continue;
    moveDatabase(file, damaged);
    await rename(copy, file);
    return 'restored';
  }
  return 'none';
}

/** Links are not followed. A folder that is gone, or that a program has locked, has none. */
async function foldersIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'EACCES') return [];
    throw error;
  });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}
