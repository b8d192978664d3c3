import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../log.ts';
import { lifecyclePhrases } from '../phrases.ts';
import { storePhrases } from './phrases.ts';

const RETRY_MS = 1_000;
/** A disk that is nearly full takes a small write and refuses the next, which is not news each time. */
const REPORT_EVERY_MS = 10 * 60_000;
/** SQLITE_FULL, and SQLITE_IOERR, which is how SQLite reports a quota or a limit on file size. */
const SQLITE_CODES: readonly unknown[] = [13, 10];
const SYSTEM_CODES: readonly unknown[] = ['ENOSPC', 'EDQUOT', 'EFBIG'];

export function isFullDisk(error: unknown): boolean {
  const { code, errcode } = (error ?? {}) as { code?: unknown; errcode?: number };
  // The low byte of an extended result code is its primary code.
  return SYSTEM_CODES.includes(code) || SQLITE_CODES.includes((errcode ?? 0) & 0xff);
}

/** Lets the writes that must not be lost wait for room, and tells the operator once for all of them. */
export class FullDisk {
  #waiting = 0;
  #reportedAt = Number.NEGATIVE_INFINITY;
  #reported = false;
  #closed = false;

  constructor(private readonly log: Log) {}

  /** Tries `write` at once, and then until it fits or the bot stops. A failed try must have changed nothing. */
  async retry<T>(write: () => T | Promise<T>): Promise<T> {
    for (let waited = false; ; waited = true) {
      try {
        const result = await write();
        if (waited) this.#reportRoom();
        return result;
      } catch (error) {
        if (!isFullDisk(error) || this.#closed) throw error;
        this.report(error);
      }
      this.#waiting++;
      await sleep(RETRY_MS);
      this.#waiting--;
    }
  }

  /** For bookkeeping, whose failure must not cost anyone an answer that has been paid for. Never throws. */
  note(write: () => unknown): void {
    this.retry(write).catch((error: unknown) => {
      if (!isFullDisk(error)) this.log.error(lifecyclePhrases.unexpected, error);
    });
  }

  report(cause: unknown): void {
    if (Math.abs(Date.now() - this.#reportedAt) < REPORT_EVERY_MS) return;
    this.#reportedAt = Date.now();
    this.#reported = true;
    this.log.error(storePhrases.diskFull, cause);
  }

  close(): void {
    this.#closed = true;
  }

  #reportRoom(): void {
    if (!this.#reported || this.#waiting > 0) return;
    this.#reported = false;
    this.log.info(storePhrases.roomAgain);
  }
}
