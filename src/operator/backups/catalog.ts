import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Home } from '../../base/config/home.ts';
import { sizeBelow } from '../../base/store/folders.ts';

/** `replaced` is what a restore found, moved aside. */
export type SnapshotKind = 'nightly' | 'manual' | 'upgrade' | 'replaced';

/** A folder in `data/backups/`. It gets its name only once it is whole. */
export interface Snapshot {
  readonly name: string;
  readonly folder: string;
  readonly kind: SnapshotKind;
  /** From the name, since uploads and panel backups do not keep a file's time. */
  readonly takenAt: number;
  readonly bytes: number;
}

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(nightly|manual|upgrade|replaced)$/;

export function timeStamp(time: number): string {
  return new Date(time).toISOString().replaceAll(':', '-');
}

export function snapshotFolder(home: Home, kind: SnapshotKind, time: number): string {
  return join(home.backups, `${timeStamp(time)}-${kind}`);
}

export function databaseIn(home: Home, folder: string): string {
  return join(folder, basename(home.database));
}

export function packed(file: string): string {
  return `${file}.gz`;
}

/** Whether a snapshot has this database, compressed or plain. */
export function isHeld(file: string): boolean {
  return existsSync(packed(file)) || existsSync(file);
}

export function workspacesIn(folder: string): string {
  return join(folder, 'workspaces');
}

/**
 * Newest first. One that is dated in the future was named by a wrong clock and comes last, so that it cannot pass for
 * the newest. Whatever else lies in the folder is the operator's.
 */
export async function listSnapshots(home: Home): Promise<Snapshot[]> {
  const snapshots: Snapshot[] = [];
  // The operator may have deleted it while the bot ran.
  await mkdir(home.backups, { recursive: true, mode: 0o700 });
  for (const name of (await readdir(home.backups)).sort().reverse()) {
    const [, hour, minute, second, kind] = NAME.exec(name) ?? [];
    const takenAt = Date.parse(`${hour}:${minute}:${second}`);
    const folder = join(home.backups, name);
    if (!kind || Number.isNaN(takenAt) || !isHeld(databaseIn(home, folder))) continue;
    snapshots.push({ name, folder, kind: kind as SnapshotKind, takenAt, bytes: await sizeBelow(folder) });
  }
  const now = Date.now();
  return snapshots.sort((a, b) => Number(a.takenAt > now) - Number(b.takenAt > now));
}

/** How long ago the newest was taken. `Infinity` if there is none whose date can be true. */
export function ageOfNewest(snapshots: readonly Snapshot[]): number {
  const age = Date.now() - (newestOf(snapshots)?.takenAt ?? Number.NEGATIVE_INFINITY);
  return age < 0 ? Number.POSITIVE_INFINITY : age;
}

/** What a restore replaced does not count: it may be the very fault that was mended. */
export function newestOf(snapshots: readonly Snapshot[]): Snapshot | undefined {
  return snapshots.find(({ kind }) => kind !== 'replaced');
}

/** The state before the last restore. */
export function wayBackOf(snapshots: readonly Snapshot[]): Snapshot | undefined {
  return snapshots.find(({ kind }) => kind === 'replaced');
}
