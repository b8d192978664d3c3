import { Denial, Refusal } from '../../base/errors.ts';
import type { People } from '../../chat/people.ts';
import { columnWithId, fits, isNamed } from './columns.ts';
import { MAX_ROW_BYTES, MAX_ROWS } from './limits.ts';
import { columnPhrases, rowPhrases as phrases, rightsPhrases } from './phrases/core.ts';
import { demand, type Grant } from './rights.ts';
import { BATCH, type Edit, type RowStore, type StoredCells, type StoredChange, type StoredRow } from './rows.ts';
import type { Change, Column, Difference, NewCells } from './types.ts';

/** What a write is to do. Its edits are made as they are asked for, and any of them may be refused. */
export interface Plan {
  readonly kind: Change['kind'];
  readonly edits?: Iterable<Edit>;
  readonly column?: Difference<Column> | undefined;
  readonly undoes?: number;
}

/** Works out one user's writes to rows, as far as they may make them. */
export class Planner {
  /** How the table knows each person who is named in a cell. */
  readonly #named = new Map<number, number>();

  constructor(
    private readonly rows: RowStore,
    private readonly people: People,
    private readonly grant: Grant,
  ) {}

  add(rows: readonly NewCells[]): Plan {
    const { table, mark, own } = this.grant;
    if (rows.length === 0) throw new Refusal(phrases.none);
    if (table.rowCount + rows.length > MAX_ROWS) throw new Refusal(phrases.full);
    if (table.onePerPerson) {
      if (mark.role === 'visitor' && mark.visitor === null) throw new Refusal(phrases.unrecognised);
      if (rows.length > 1) throw new Refusal(phrases.oneAtATime);
      this.#requireNoRowBy(own);
    }
    return { kind: 'add', edits: this.#additions(rows) };
  }

  update(number: number, cells: NewCells): Plan {
    const before = this.#changeable(number);
    const after = { ...before, cells: this.#encode(cells, JSON.parse(before.cells)) };
    return { kind: 'update', edits: [{ number, before, after }] };
  }

  remove(numbers: readonly number[]): Plan {
    if (numbers.length === 0) throw new Refusal(phrases.none);
    return { kind: 'remove', edits: this.#removals(new Set(numbers)) };
  }

  undo(number: number | undefined): Plan {
    const { table, own } = this.grant;
    const change =
      number === undefined
        ? this.rows.latestInForce(table.id, table.may.keep ? undefined : own)
        : this.rows.change(table.id, number);
    if (!change) throw new Refusal(phrases.nothingToUndo);
    if (!own.includes(change.author)) demand(this.grant, 'keep');
    if (change.isUndone) throw new Refusal(phrases.alreadyUndone(change.number));
    return { kind: 'undo', undoes: change.number, edits: this.#reversals(change), column: this.#columnBack(change) };
  }

  *#additions(rows: readonly NewCells[]): Generator<Edit> {
    const { table, mark } = this.grant;
    const stamp = { author: this.rows.idFor(table.id, mark), at: Date.now() };
    for (const [index, cells] of rows.entries()) {
      const number = table.lastRow + index + 1;
      yield { number, after: { number, ...stamp, cells: this.#encode(cells, {}) } };
    }
  }

  *#removals(numbers: Iterable<number>): Generator<Edit> {
    for (const number of numbers) yield { number, before: this.#changeable(number) };
  }

  *#reversals(change: StoredChange): Generator<Edit> {
    const { table } = this.grant;
    for (let above = 0; ; ) {
      const edits = this.rows.edits(table.id, change.number, above, BATCH);
      for (const { number, before, after } of edits) {
        const current = this.rows.get(table, number);
        this.#requireRightTo(before ?? after);
        if (current?.cells !== after?.cells) throw new Refusal(phrases.rowChangedSince(number));
        if (table.onePerPerson && before && !current) this.#requireNoRowBy([before.author]);
        yield { number, before: current, after: before };
        above = number;
      }
      if (edits.length < BATCH) return;
    }
  }

  #columnBack(change: StoredChange): Difference<Column> | undefined {
    if (change.column === null) return undefined;
    demand(this.grant, 'keep');
    const { before, after }: Difference<Column> = JSON.parse(change.column);
    const current = this.grant.table.columns.find(({ id }) => id === (before ?? after)?.id);
    if (current?.name !== after?.name) throw new Refusal(phrases.columnChangedSince);
    return { before: after, after: before };
  }

  #changeable(number: number): StoredRow {
    const { table } = this.grant;
    const row = this.rows.get(table, number);
    if (!row) throw new Refusal(phrases.notFound(number, table.name));
    this.#requireRightTo(row);
    return row;
  }

  #requireRightTo(row: StoredRow | undefined): void {
    const { table, own } = this.grant;
    if (row && !table.may.keep && !own.includes(row.author)) throw new Denial(rightsPhrases.othersRow(row.number));
  }

  #requireNoRowBy(authors: readonly number[]): void {
    const number = this.rows.firstOf(this.grant.table.id, authors);
    if (number !== undefined) throw new Refusal(phrases.onePerPerson(number));
  }

  #encode(cells: NewCells, stored: StoredCells): string {
    const { table } = this.grant;
    for (const [id, value] of Object.entries(cells)) {
      const column = columnWithId(table, Number(id));
      if (value === null || value === '') delete stored[column.id];
      else if (!fits(column, value)) throw new Refusal(columnPhrases.doesNotFit(column));
      else stored[column.id] = isNamed(value) ? this.#idOf(value.id, column) : value;
    }
    if (!table.columns.some(({ id }) => id in stored)) throw new Refusal(phrases.empty);
    const json = JSON.stringify(stored);
    if (Buffer.byteLength(json) > MAX_ROW_BYTES) throw new Refusal(phrases.tooLong);
    return json;
  }

  #idOf(personId: number, column: Column): number {
    let id = this.#named.get(personId);
    if (id === undefined) {
      if (!this.people.find(personId)) throw new Refusal(columnPhrases.doesNotFit(column));
      id = this.rows.idFor(this.grant.table.id, { role: 'cell', personId });
      this.#named.set(personId, id);
    }
    return id;
  }
}
