// Only for the process that `inChild` starts: it opens a database's file directly, which the bot itself must never do.
import { createReadStream, createWriteStream, openSync } from 'node:fs';
import { type Readable, type Transform, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { errorCode } from '../../base/errors.ts';
import { BUSY_WAIT_MS, type Condition, examine, isDamage, isSound } from '../../base/store/sqlite-file.ts';

/** Higher levels take several times as long, for a few percent. */
const GZIP = { level: 3, chunkSize: 256 * 1024 };
const FREEZE_TRIES = 500;
const FREEZE_PAUSE_MS = 20;
const DAMAGED_STREAM: readonly unknown[] = ['Z_DATA_ERROR', 'Z_BUF_ERROR'];

export interface Packed {
  readonly condition: Condition;
  readonly bytes: number;
}

/**
 * Checks a database that may be in use, and compresses one moment of it straight from its file, so that no plain copy
 * needs room. Without a target it only counts. One that is not sound is not written.
 */
export async function pack(file: string, target: string | null, knownVersion: number): Promise<Packed> {
  const condition = examine(file, knownVersion, 'integrity_check');
  if (!isSound(condition)) return { condition, bytes: 0 };
  const reader = new DatabaseSync(file, { readOnly: true, timeout: BUSY_WAIT_MS });
  try {
    await freeze(file, reader);
    // The process's end closes it. Closing it sooner would drop SQLite's locks.
    const source = createReadStream(file, { fd: openSync(file, 'r'), autoClose: false });
    return { condition, bytes: await convert(source, createGzip(GZIP), target) };
  } catch (error) {
    if (isDamage(error)) return { condition: 'damaged', bytes: 0 };
    throw error;
  } finally {
    reader.close();
  }
}

/** Returns the plain size. Without a target it only checks the archive and counts. */
export async function unpack(file: string, target: string | null): Promise<number | 'damaged'> {
  try {
    return await convert(createReadStream(file), createGunzip(), target);
  } catch (error) {
    if (DAMAGED_STREAM.includes(errorCode(error))) return 'damaged';
    throw error;
  }
}

async function convert(source: Readable, through: Transform, target: string | null): Promise<number> {
  let bytes = 0;
  const sink = target
    ? createWriteStream(target, { mode: 0o600, flush: true })
    : new Writable({ write: (_part, _encoding, done) => done() });
  through.on('data', (part: Buffer) => {
    bytes += part.length;
  });
  await pipeline(source, through, sink);
  return bytes;
}

/**
 * Only a checkpoint writes to the file, and none goes past the moment that a reader sees. So once a checkpoint has
 * moved the whole log while `reader` is open, the file is that moment, and stays so until `reader` closes.
 */
async function freeze(file: string, reader: DatabaseSyncInstance): Promise<void> {
  const writer = new DatabaseSync(file, { timeout: BUSY_WAIT_MS });
  try {
    const checkpoint = writer.prepare('PRAGMA wal_checkpoint(PASSIVE)');
    for (let tries = 0; tries < FREEZE_TRIES; tries++) {
      reader.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
      const { busy, log, checkpointed } = checkpoint.get();
      if (!busy && log === checkpointed) return;
      reader.exec('COMMIT');
      await sleep(FREEZE_PAUSE_MS);
    }
    throw new Error(`Another program keeps reading ${file}.`);
  } finally {
    writer.close();
  }
}
