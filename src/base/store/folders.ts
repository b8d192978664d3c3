import { lstat, opendir, rm } from 'node:fs/promises';
import { join } from 'node:path';

export interface StoredFile {
  readonly path: string;
  readonly size: number;
  readonly modifiedAt: number;
}

export interface Freed {
  readonly count: number;
  readonly bytes: number;
}

export function totalOf(sizes: readonly number[]): Freed {
  return { count: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}

/** Every file below a folder, without following links. What goes missing meanwhile is left out. */
export async function* filesBelow(folder: string): AsyncGenerator<StoredFile> {
  for await (const entry of (await opendir(folder).catch(() => undefined)) ?? []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      yield* filesBelow(path);
      continue;
    }
    const stats = await lstat(path).catch(() => undefined);
    if (stats) yield { path, size: stats.size, modifiedAt: stats.mtimeMs };
  }
}

export async function sizeBelow(folder: string): Promise<number> {
  let bytes = 0;
  for await (const { size } of filesBelow(folder)) bytes += size;
  return bytes;
}

/** Removes a folder's files, oldest first, for as long as `goOn` says so. */
export async function removeOldest(folder: string, goOn: (next: StoredFile, freed: Freed) => boolean): Promise<Freed> {
  const files: StoredFile[] = [];
  for await (const file of filesBelow(folder)) files.push(file);
  const freed = { count: 0, bytes: 0 };
  for (const file of files.sort((a, b) => a.modifiedAt - b.modifiedAt)) {
    if (!goOn(file, freed)) break;
    await rm(file.path, { force: true });
    freed.count += 1;
    freed.bytes += file.size;
  }
  return freed;
}

export type CleanupReport = Readonly<Record<'media' | 'generated' | 'workspaces' | 'snapshots', Freed>>;
