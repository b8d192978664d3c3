// A database that may be in use is only ever opened through SQLite: closing any other descriptor would drop its locks.
import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';

/** SQLITE_CORRUPT and SQLITE_NOTADB. */
const DAMAGE_CODES: readonly number[] = [11, 26];
export const BUSY_WAIT_MS = 5_000;

/** Marks an empty database that stands in for a lost one. It is in the file's header, so it goes when the file does. */
export const STAND_IN = 1;

export type Condition = 'missing' | 'damaged' | 'stand-in' | 'newer' | 'older' | 'current';

export function isSound(condition: Condition): boolean {
  return condition !== 'missing' && condition !== 'damaged';
}

export function isDamage(error: unknown): boolean {
  return DAMAGE_CODES.includes(((error as { errcode?: number }).errcode ?? 0) & 0xff);
}

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

/** Reads without changing anything. A fault that says nothing about the file, such as a full disk, is thrown. */
export function reading<T>(file: string, read: (connection: DatabaseSyncInstance) => T): T | 'missing' | 'damaged' {
  // SQLite would take an empty file for a new database, and delete the log beside it.
  if (sizeOf(file) === 0) return 'missing';
  const connection = new DatabaseSync(file, { readOnly: true, timeout: BUSY_WAIT_MS });
  try {
    // A copy made without this has stray duplicates of rows, which erasing them later would not reach.
    connection.exec('PRAGMA secure_delete = ON');
    return read(connection);
  } catch (error) {
    if (isDamage(error)) return 'damaged';
    throw error;
  } finally {
    connection.close();
  }
}

/** Blocks until every page is read. `integrity_check` also compares the indexes with their tables. */
export function examine(file: string, knownVersion: number, check: 'quick_check' | 'integrity_check'): Condition {
  return reading(file, (connection) => {
    const version: number = connection.prepare('PRAGMA user_version').get().user_version;
    if (version > knownVersion) return 'newer';
    if (connection.prepare(`PRAGMA ${check}(1)`).get()[check] !== 'ok') return 'damaged';
    if (connection.prepare('PRAGMA application_id').get().application_id === STAND_IN) return 'stand-in';
    return version < knownVersion ? 'older' : 'current';
  });
}

/** Moves a database that nobody is using, with its log, which may hold its latest changes. */
export function moveDatabase(file: string, folder: string): void {
  for (const part of [file, `${file}-wal`, `${file}-shm`].filter(existsSync)) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    renameSync(part, join(folder, basename(part)));
  }
}
