import { hash } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Refusal } from '../../base/errors.ts';
import type { Slot, Turn } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { checkColumns } from './columns.ts';
import { MAX_ROWS, MAX_TABLE_MB } from './limits.ts';
import { rowPhrases } from './phrases/core.ts';
import type { Plan } from './plans.ts';
import type { Grant } from './rights.ts';
import { BATCH, type Edit, type RowStore, type StoredChange, type StoredRow } from './rows.ts';
import type { StoredTable, TableStore } from './store.ts';
import type { WriteOptions } from './types.ts';

/** About what the indexes and the other columns add to a row or a change. */
const OVERHEAD_BYTES = 100;

const writes: Slot<{ count: number }> = () => ({ count: 0 });

/** Call it once for each write. A turn that ran twice would give the same keys. */
export function writeOptionsOf({ request, state, signal }: Turn): WriteOptions {
  return { key: `${request.id}/${++state(writes).count}`, signal };
}

/** Stores a change whole or not at all. Its caller lets only one at a time at each table. */
export class Writer {
  constructor(
    private readonly parts: Pick<Core, 'db' | 'diskBudget'>,
    private readonly store: TableStore,
    private readonly rows: RowStore,
  ) {}

  /** The change that this very write has made before. */
  earlier({ table, mark }: Grant, write: string | undefined): StoredChange | undefined {
    if (write === undefined) return undefined;
    const changes = this.rows.idsOf(table.id, mark).map((id) => this.rows.changeWithKey(table.id, keyOf(id, write)));
    return changes.find(Boolean);
  }

  async apply(grant: Grant, makePlan: () => Plan, write?: string, signal?: AbortSignal): Promise<StoredChange> {
    const { table, mark, user } = grant;
    // What a crash left.
    await this.rows.unstage(table);
    await this.rows.trim(table, Date.now());
    const plan = makePlan();
    const author = this.rows.idFor(table.id, mark);
    let next = withColumn(table, plan);
    let rowCount = 0;
    try {
      for (const edits of inBatches(plan.edits ?? [])) {
        if (rowCount > 0) await yieldToOthers();
        next = edits.reduce(withEdit, next);
        if (next.rowCount > MAX_ROWS || next.bytes > MAX_TABLE_MB * 1024 * 1024) throw new Refusal(rowPhrases.full);
        await this.#stage(table, edits);
        rowCount += edits.length;
        signal?.throwIfAborted();
      }
      const change: StoredChange = {
        number: table.version + 1,
        kind: plan.kind,
        author,
        via: 'siteId' in user ? 'page' : 'chat',
        at: Date.now(),
        rowCount,
        column: plan.column ? JSON.stringify(plan.column) : null,
        undoes: plan.undoes ?? null,
        isUndone: 0,
      };
      this.parts.db.transaction(() => {
        this.rows.record(table.id, change, write === undefined ? null : keyOf(author, write));
        this.store.advance({ ...next, version: change.number, changedAt: change.at });
      });
      return change;
    } catch (error) {
      await this.rows.unstage(table);
      throw error;
    }
  }

  /** Removing needs no room, so it works on a full budget too. */
  async #stage(table: StoredTable, edits: readonly Edit[]): Promise<void> {
    const { db, diskBudget } = this.parts;
    await diskBudget.take(edits.reduce((sum, { after }) => sum + (after ? sizeOf(after) + OVERHEAD_BYTES : 0), 0));
    db.transaction(() => {
      for (const edit of edits) this.rows.stage(table, edit);
    });
  }
}

function keyOf(author: number, write: string): string {
  return hash('sha256', `${author}/${write}`, 'base64').slice(0, 22);
}

function withColumn(table: StoredTable, { column }: Plan): StoredTable {
  if (!column) return table;
  const { before, after } = column;
  const columns = [...table.columns.filter(({ id }) => id !== before?.id), ...(after ? [after] : [])];
  checkColumns(columns);
  const lastColumn = Math.max(table.lastColumn, after?.id ?? 0);
  return { ...table, columns: columns.sort((a, b) => a.id - b.id), lastColumn };
}

function withEdit(table: StoredTable, { number, before, after }: Edit): StoredTable {
  return {
    ...table,
    lastRow: Math.max(table.lastRow, number),
    rowCount: table.rowCount + Number(Boolean(after)) - Number(Boolean(before)),
    bytes: table.bytes + sizeOf(after) - sizeOf(before),
  };
}

function sizeOf(row: StoredRow | undefined): number {
  return Buffer.byteLength(row?.cells ?? '');
}

function* inBatches(edits: Iterable<Edit>): Generator<Edit[]> {
  const batch: Edit[] = [];
  for (const edit of edits) if (batch.push(edit) === BATCH) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
