import type { Chat } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { MAX_ROWS_SHOWN } from './limits.ts';
import type { RowStore, StoredCells, StoredChange, StoredRow } from './rows.ts';
import type { Author, Change, Row, Table, Value } from './types.ts';

/** One version of a table as one user sees it, with names in place of ids. It lasts for one use. */
export class View {
  readonly chat: Chat;
  readonly timeZone: string;
  readonly #people = new Map<number, Author>();

  constructor(
    private readonly parts: Pick<Core, 'chats' | 'rules' | 'people' | 'memberNames'>,
    private readonly store: RowStore,
    readonly table: Table,
    /** The authors that are this user. */
    private readonly own: readonly number[],
    /** They see only their own rows. */
    readonly isPartial: boolean,
  ) {
    this.chat = parts.chats.get(table.chatId);
    this.timeZone = parts.rules.timeZoneOf(this.chat);
  }

  async *batches(): AsyncGenerator<Row[]> {
    for await (const rows of this.store.batches(this.table, this.#authors)) yield rows.map((row) => this.#row(row));
  }

  batch(above: number): Row[] {
    return this.store.batch(this.table, above, this.#authors).map((row) => this.#row(row));
  }

  touched(since: number, limit: number): number[] {
    return this.store.touched(this.table, since, this.#authors, limit);
  }

  /** The newest first. */
  ownRows(limit: number): Row[] {
    return this.own.length > 0 ? this.rows(this.store.numbersBy(this.table, this.own, limit)) : [];
  }

  /** Of a whole table. */
  numbers(offset: number, limit: number, descending: boolean): number[] {
    return this.store.numbers(this.table, offset, limit, descending);
  }

  rows(numbers: readonly number[]): Row[] {
    return numbers
      .flatMap((number) => this.store.get(this.table, number) ?? [])
      .flatMap((row) => this.#seen(row) ?? []);
  }

  change({ author, column, undoes, isUndone, ...change }: StoredChange): Change {
    const rows = this.store
      .edits(this.table.id, change.number, 0, MAX_ROWS_SHOWN)
      .map(({ before, after }) => ({ before: this.#seen(before), after: this.#seen(after) }))
      .filter(({ before, after }) => before || after);
    return {
      ...change,
      rows,
      by: this.#who(author),
      column: column === null ? undefined : JSON.parse(column),
      undoes: undoes ?? undefined,
      isUndone: isUndone === 1,
    };
  }

  get #authors(): readonly number[] | undefined {
    return this.isPartial ? this.own : undefined;
  }

  #seen(row: StoredRow | undefined): Row | undefined {
    return row && (!this.isPartial || this.own.includes(row.author)) ? this.#row(row) : undefined;
  }

  /** The cells of a removed column stay stored, for undo, and are left out here. */
  #row({ number, author, at, cells: json }: StoredRow): Row {
    const stored: StoredCells = JSON.parse(json);
    const cells: Record<number, Value> = {};
    for (const { id, type } of this.table.columns) {
      const value = stored[id];
      if (value !== undefined) cells[id] = type === 'person' && typeof value === 'number' ? this.#who(value) : value;
    }
    return { number, by: this.#who(author), at, isOwn: this.own.includes(author), cells };
  }

  #who(id: number): Author {
    let who = this.#people.get(id);
    if (!who) {
      const { people, memberNames } = this.parts;
      const found = this.store.whoIs(id);
      who = typeof found === 'string' ? found : { id: found, name: memberNames.nameOf(this.chat, people.get(found)) };
      this.#people.set(id, who);
    }
    return who;
  }
}
