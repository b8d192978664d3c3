import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Home } from '../config/home.ts';
import { OperatorError } from '../errors.ts';
import { storePhrases } from './phrases.ts';

/** Without a wait, two bots that start in the same instant could each turn the other away. */
const WAIT_MS = 500;
const SQLITE_BUSY = 5;

export interface HomeLock {
  release(): void;
}

/**
 * Takes the home for this bot alone, then clears the temporary files of the last one. Keep the result: collecting it
 * frees the lock.
 *
 * The lock is the kernel's, taken through SQLite on a file that stays empty, so it ends with the process and no copy
 * of the file carries it. Nothing else in this process may open that file: closing any descriptor drops a POSIX lock.
 */
export function claimHome(home: Pick<Home, 'root' | 'data' | 'temporary'>): HomeLock {
  const file = join(home.data, 'bot.lock');
  let connection: DatabaseSyncInstance | undefined;
  try {
    connection = new DatabaseSync(file, { timeout: WAIT_MS });
    connection.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (cause) {
    connection?.close();
    if ((cause as { errcode?: number }).errcode === SQLITE_BUSY) throw new OperatorError(storePhrases.inUse(home.root));
    throw new OperatorError(storePhrases.cannotLock(file), { cause });
  }

  rmSync(home.temporary, { recursive: true, force: true });
  mkdirSync(home.temporary, { mode: 0o700 });
  return { release: () => connection.close() };
}

/** Whether a bot runs in the home. Only for another process than the bot's; a bot that starts meanwhile waits it out. */
export function isClaimed(home: Pick<Home, 'data'>): boolean {
  const file = join(home.data, 'bot.lock');
  if (!existsSync(file)) return false;
  const connection = new DatabaseSync(file, { readOnly: true, timeout: 0 });
  try {
    connection.exec('PRAGMA schema_version');
    return false;
  } catch (cause) {
    if ((cause as { errcode?: number }).errcode === SQLITE_BUSY) return true;
    throw new OperatorError(storePhrases.cannotLock(file), { cause });
  } finally {
    connection.close();
  }
}
