// A row is never overwritten: a change ends one state of it and begins another. So the history needs no copies, a
// reader sees one version of the table however long it takes, and a change of any size can be written bit by bit. It
// takes effect when the table's version reaches it.

import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Database } from '../../base/store/database.ts';
import { MAX_CHANGES, MAX_OLD_ROWS } from './limits.ts';
import type { Change, Difference, Table } from './types.ts';

/** So many of the longest rows are read or written in a moment. */
export const BATCH = 100;
/** Somebody may still be reading what a younger change replaced. */
const SPARED_MS = 60_000;

export interface StoredRow {
  readonly number: number;
  /** In `table_people`, like the value of a person cell. */
  readonly author: number;
  readonly at: number;
  /** JSON of `StoredCells`. */
  readonly cells: string;
}
export type StoredCells = Record<number, string | number | boolean>;

export interface Edit extends Difference<StoredRow> {
  readonly number: number;
}

export interface StoredChange extends Pick<Change, 'number' | 'kind' | 'via' | 'at' | 'rowCount'> {
  readonly author: number;
  /** JSON of `Difference<Column>`. */
  readonly column: string | null;
  readonly undoes: number | null;
  readonly isUndone: 0 | 1;
}

/** How a table knows someone. A visitor without a key is one of many. */
export type Mark =
  | { readonly role: 'author' | 'cell'; readonly personId: number }
  | { readonly role: 'visitor'; readonly visitor: string | null };

type At = Pick<Table, 'id' | 'version'>;

const ROW = 'SELECT number, author, at, cells FROM table_rows';
const CURRENT = `INDEXED BY table_rows_by_number
  WHERE table_id = ?1 AND since <= ?2 AND (until IS NULL OR until > ?2)`;
const CHANGE = `SELECT number, kind, author, via, at, row_count AS rowCount, column_change AS "column", undoes,
  is_undone AS isUndone FROM table_changes WHERE table_id = ?1`;
/** Takes a JSON list, or null for anyone. */
const writtenBy = (parameter: string): string =>
  `(${parameter} IS NULL OR author IN (SELECT value FROM json_each(${parameter})))`;
const asList = (authors: readonly number[] | undefined): string | null => (authors ? JSON.stringify(authors) : null);

/** The rows and the history of tables, as they are stored. */
export class RowStore {
  constructor(private readonly db: Database) {}

  get({ id, version }: At, number: number): StoredRow | undefined {
    return this.db.get(`${ROW} ${CURRENT} AND number = ?3 ORDER BY since DESC`, id, version, number);
  }

  /** Every row in order, or those of some authors. Others get their turn between batches. */
  async *batches(table: At, authors?: readonly number[]): AsyncGenerator<StoredRow[]> {
    for (let above = 0; ; await yieldToOthers()) {
      const rows = this.batch(table, above, authors);
      if (rows.length > 0) yield rows;
      if (rows.length < BATCH) return;
      above = rows.at(-1)?.number ?? above;
    }
  }

  batch({ id, version }: At, above: number, authors?: readonly number[]): StoredRow[] {
    const sql = `${ROW} ${CURRENT} AND number > ?3 AND ${writtenBy('?4')} ORDER BY number LIMIT ${BATCH}`;
    return this.db.all(sql, id, version, above, asList(authors));
  }

  /** From the index alone. */
  numbers({ id, version }: At, offset: number, limit: number, descending: boolean): number[] {
    const sql = `SELECT number FROM table_rows ${CURRENT} ORDER BY number ${descending ? 'DESC' : ''} LIMIT ?3 OFFSET ?4`;
    return this.#numbers(sql, id, version, limit, offset);
  }

  /** The newest first. */
  numbersBy({ id, version }: At, authors: readonly number[], limit: number): number[] {
    const sql = `SELECT number FROM table_rows ${CURRENT} AND ${writtenBy('?3')} ORDER BY number DESC LIMIT ?4`;
    return this.#numbers(sql, id, version, asList(authors), limit);
  }

  /** The rows that were added, changed or removed after version `since`, in no order. */
  touched({ id, version }: At, since: number, authors: readonly number[] | undefined, limit: number): number[] {
    const numbers = ['since', 'until'].flatMap((bound) => {
      const sql = `SELECT DISTINCT number FROM table_rows INDEXED BY table_rows_by_${bound}
        WHERE table_id = ?1 AND ${bound} > ?2 AND ${bound} <= ?3 AND ${writtenBy('?4')} LIMIT ?5`;
      return this.#numbers(sql, id, since, version, asList(authors), limit);
    });
    return [...new Set(numbers)];
  }

  /** Rows that a change under way has written count too. */
  firstOf(tableId: number, authors: readonly number[]): number | undefined {
    const sql = `SELECT number FROM table_rows INDEXED BY table_rows_by_number
      WHERE table_id = ?1 AND until IS NULL AND ${writtenBy('?2')} LIMIT 1`;
    return this.#numbers(sql, tableId, JSON.stringify(authors))[0];
  }

  unannounced({ id, version }: At): number[] {
    const sql = `SELECT r.number FROM table_changes c
      CROSS JOIN table_rows r INDEXED BY table_rows_by_since ON r.table_id = c.table_id AND r.since = c.number
      WHERE c.table_id = ?1 AND c.number > (SELECT announced FROM data_tables WHERE id = ?1)
        AND via = 'page' AND kind = 'add' AND EXISTS (SELECT 1 FROM table_rows ${CURRENT} AND number = r.number)`;
    return this.#numbers(sql, id, version);
  }

  /** What a change did to the rows after number `above`, in their order. */
  edits(tableId: number, change: number, above: number, limit: number): Edit[] {
    const edits = new Map<number, Edit>();
    for (const [side, bound] of Object.entries({ before: 'until', after: 'since' })) {
      const sql = `${ROW} INDEXED BY table_rows_by_${bound}
        WHERE table_id = ? AND ${bound} = ? AND number > ? ORDER BY number LIMIT ?`;
      for (const row of this.db.all<StoredRow>(sql, tableId, change, above, limit))
        edits.set(row.number, { ...edits.get(row.number), number: row.number, [side]: row });
    }
    return [...edits.values()].sort((a, b) => a.number - b.number).slice(0, limit);
  }

  /** As part of the change that follows the table's version. */
  stage({ id, version }: At, { number, before, after }: Edit): void {
    const end = `UPDATE table_rows INDEXED BY table_rows_by_number SET until = ?
      WHERE table_id = ? AND number = ? AND until IS NULL`;
    if (before) this.db.run(end, version + 1, id, number);
    const begin = 'INSERT INTO table_rows (table_id, number, since, author, at, cells) VALUES (?,?,?,?,?,?)';
    if (after) this.db.run(begin, id, number, version + 1, after.author, after.at, after.cells);
  }

  /** Takes back what a change that never finished has written. */
  async unstage({ id, version }: At): Promise<void> {
    await this.#delete('table_rows', 'table_id = ? AND since > ?', id, version);
    const ended = batchOf('table_rows', 'table_id = ? AND until > ?');
    await this.#repeat(`UPDATE table_rows SET until = NULL WHERE rowid IN (${ended})`, [id, version]);
  }

  record(tableId: number, change: StoredChange, key: string | null): void {
    const { number, kind, author, via, at, rowCount, column, undoes } = change;
    const sql = 'INSERT INTO table_changes VALUES (?,?,?,?,?,?,?,?,?,0,?)';
    this.db.run(sql, tableId, number, kind, author, via, at, rowCount, column, undoes, key);
    // Undoing an undo puts the change before it back in force, and so on down.
    const flip =
      'UPDATE table_changes SET is_undone = NOT is_undone WHERE table_id = ? AND number = ? RETURNING undoes';
    for (let next = undoes; next !== null; )
      next = this.db.all<Pick<StoredChange, 'undoes'>>(flip, tableId, next)[0]?.undoes ?? null;
  }

  change(tableId: number, number: number): StoredChange | undefined {
    return this.db.get(`${CHANGE} AND number = ?2`, tableId, number);
  }

  changeWithKey(tableId: number, key: string): StoredChange | undefined {
    return this.db.get(`${CHANGE} AND key = ?2`, tableId, key);
  }

  /** Newest first. */
  changes(tableId: number, authors: readonly number[] | undefined, offset: number, limit: number): StoredChange[] {
    const sql = `${CHANGE} AND ${writtenBy('?2')} ORDER BY number DESC LIMIT ?3 OFFSET ?4`;
    return this.db.all(sql, tableId, asList(authors), limit, offset);
  }

  latestInForce(tableId: number, authors: readonly number[] | undefined): StoredChange | undefined {
    const sql = `${CHANGE} AND ${writtenBy('?2')} AND kind != 'undo' AND NOT is_undone ORDER BY number DESC LIMIT 1`;
    return this.db.get(sql, tableId, asList(authors));
  }

  /** Drops the history that is past its limits. */
  async trim({ id, version }: At, now: number): Promise<void> {
    const crowded = `SELECT until AS number FROM table_rows WHERE table_id = ? AND until IS NOT NULL
      ORDER BY until DESC LIMIT 1 OFFSET ${MAX_OLD_ROWS}`;
    const limit = Math.max(version - MAX_CHANGES, ...this.#numbers(crowded, id));
    const due =
      'SELECT number FROM table_changes WHERE table_id = ? AND number <= ? AND at < ? ORDER BY 1 DESC LIMIT 1';
    const [last] = this.#numbers(due, id, limit, now - SPARED_MS);
    if (last === undefined) return;
    this.db.run('DELETE FROM table_changes WHERE table_id = ? AND number <= ?', id, last);
    await this.#delete('table_rows', 'table_id = ? AND until <= ?', id, last);
  }

  async removeAll(tableId: number): Promise<void> {
    for (const table of ['table_rows', 'table_people']) await this.#delete(table, 'table_id = ?', tableId);
  }

  /** Several, once two records have turned out to be one person. */
  idsOf(tableId: number, mark: Mark): number[] {
    const sql =
      'SELECT id AS number FROM table_people WHERE table_id = ? AND role = ? AND person_id IS ? AND visitor IS ?';
    return this.#numbers(sql, tableId, ...valuesOf(mark));
  }

  idFor(tableId: number, mark: Mark): number {
    const sql = 'INSERT INTO table_people (table_id, role, person_id, visitor) VALUES (?,?,?,?)';
    return this.idsOf(tableId, mark)[0] ?? this.db.insert(sql, tableId, ...valuesOf(mark));
  }

  /** The person's id, if it stands for one. */
  whoIs(id: number): number | 'visitor' | 'forgotten' {
    const sql = 'SELECT role, person_id AS personId FROM table_people WHERE id = ?';
    const mark = this.db.get<{ role: Mark['role']; personId: number | null }>(sql, id);
    return mark?.personId ?? (mark?.role === 'visitor' ? 'visitor' : 'forgotten');
  }

  forgetAuthor(personId: number): void {
    this.db.run("UPDATE table_people SET person_id = NULL WHERE person_id = ? AND role = 'author'", personId);
  }

  #numbers(sql: string, ...values: (string | number | null)[]): number[] {
    return this.db.all<{ number: number }>(sql, ...values).map(({ number }) => number);
  }

  async #delete(table: string, where: string, ...values: number[]): Promise<void> {
    await this.#repeat(`DELETE FROM ${table} WHERE rowid IN (${batchOf(table, where)})`, values);
  }

  async #repeat(sql: string, values: number[]): Promise<void> {
    while (this.db.run(sql, ...values) === BATCH) await yieldToOthers();
  }
}

function batchOf(table: string, where: string): string {
  return `SELECT rowid FROM ${table} WHERE ${where} LIMIT ${BATCH}`;
}

function valuesOf(mark: Mark): [string, number | null, string | null] {
  return mark.role === 'visitor' ? [mark.role, null, mark.visitor] : [mark.role, mark.personId, null];
}
