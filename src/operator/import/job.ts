import { createHash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as v from 'valibot';
import { OperatorError } from '../../base/errors.ts';
import type { Database } from '../../base/store/database.ts';
import type { ChatParts } from '../../chat/parts.ts';
import { importPhrases as phrases } from './phrases.ts';
import type { Counts } from './report.ts';

const SLICE_MS = 15;

/** The import of one file. */
export interface Job {
  readonly parts: ChatParts;
  readonly path: string;
  readonly modifiedAt: number;
  readonly signal: AbortSignal;
  readonly counts: Counts;
  /** Tells of one entry that cannot be read, by its place from 1. */
  damaged(place: number): void;
}

/** The document, or an error that names the field at fault and never its value. */
export function parseDocument<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (!parsed.success) throw new OperatorError(phrases.causes.shape(v.getDotPath(parsed.issues[0])));
  return parsed.output;
}

/** Stores items in short transactions, so that chats carry on. What `store` looks up may change between two. */
export async function inSlices<Item>(
  { parts: { db }, signal }: Job,
  items: Iterable<Item>,
  store: (item: Item) => void,
): Promise<void> {
  const iterator = items[Symbol.iterator]();
  for (let next = iterator.next(); !next.done; await yieldToOthers()) {
    signal.throwIfAborted();
    const deadline = performance.now() + SLICE_MS;
    db.transaction(() => {
      for (; !next.done && performance.now() < deadline; next = iterator.next()) store(next.value);
    });
  }
}

export function fingerprint(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, 20);
}

/** A fingerprint outlives what it stands for, so that nothing erased, cancelled or fired comes back. */
export function wasImported(db: Database, key: string): boolean {
  return db.get('SELECT 1 FROM imported WHERE key = ?', key) !== undefined;
}

export function markImported(db: Database, key: string): void {
  db.run('INSERT OR IGNORE INTO imported VALUES (?)', key);
}
