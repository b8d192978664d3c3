import { Denial, Refusal } from '../../../base/errors.ts';
import type { Visit } from '../../sites/index.ts';
import { apiPhrases } from '../phrases/api.ts';
import type { TableService } from '../service.ts';
import type { OpenTable, User } from '../types.ts';
import { inert } from './inert.ts';
import { type PageRow, partOf, toPage, visitorOf } from './rows.ts';

/** What a page is told of one table. */
type News = { readonly table: string } & (
  | { readonly error: { readonly code: 'denied' | 'refused'; readonly message: string } }
  | {
      /** The rows that the page has no longer count. */
      readonly reset?: boolean;
      readonly rows: readonly PageRow[];
      readonly removed?: readonly number[];
      /** The page is not to show them yet. */
      readonly more?: boolean;
    }
);

/** What a page has of one table. */
interface Known {
  /** All but its rows: when that changes, the page needs every row anew. */
  readonly view: string;
  readonly tableId?: number;
  readonly version?: number;
}

/** A slow phone costs no queue: it is told the difference between what it has and what there is by then. */
export class Watcher {
  isSignedIn = false;
  readonly #known = new Map<string, Known>();

  constructor(
    private readonly service: TableService,
    readonly visit: Visit,
    private readonly names: readonly string[],
    /** The ready-made page asks only when there is something new. */
    private readonly withRows: boolean,
  ) {}

  follows(tableId: number): boolean {
    return [...this.#known.values()].some((known) => known.tableId === tableId);
  }

  /** None of its tables is on the site. */
  get isIdle(): boolean {
    return [...this.#known.values()].every(({ view }) => view === 'refused');
  }

  async *catchUp(): AsyncGenerator<News> {
    const user = await visitorOf(this.visit);
    this.isSignedIn = user.kind === 'signed-in';
    for (const name of this.names) {
      try {
        yield* this.#newsOf(user, name);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const code = error instanceof Denial ? 'denied' : 'refused';
        const message = inert((code === 'denied' ? error.phrase : apiPhrases.notAttached(name))[this.visit.language]);
        const isTold = this.#known.get(name)?.view === code;
        this.#known.set(name, { view: code });
        if (!isTold) yield { table: name, error: { code, message } };
      }
    }
  }

  async *#newsOf(user: User, name: string): AsyncGenerator<News> {
    const table = await this.service.open(user, name);
    const { id, version, columns, may } = table;
    const view = JSON.stringify([id, columns, may, user.kind === 'signed-in' && user.person.id]);
    const known = this.#known.get(name);
    const since = known?.view === view ? known.version : undefined;
    if (since === version) return;
    // Before any wait, so that a change in the meantime is this watcher's concern.
    this.#known.set(name, { view: known?.view ?? '', tableId: id });
    if (!this.withRows) {
      if (since === undefined || may.read) yield { table: name, rows: [] };
    } else {
      const changed = since === undefined ? undefined : await this.#changes(user, table, since);
      if (!changed) yield* this.#everything(user, id, name);
      else if (changed.rows.length + changed.removed.length > 0) yield { table: name, ...changed };
    }
    this.#known.set(name, { view, tableId: id, version });
  }

  async #changes(
    user: User,
    { id }: OpenTable,
    since: number,
  ): Promise<{ rows: PageRow[]; removed: readonly number[] } | undefined> {
    const changed = await this.service.changedSince(user, id, since);
    if (!changed) return undefined;
    return {
      rows: changed.rows.map((row) => toPage(user, changed.table, row, this.visit.language)),
      removed: changed.removed,
    };
  }

  /** What changes between two parts is sent again afterwards. */
  async *#everything(user: User, id: number, name: string): AsyncGenerator<News> {
    for (let next: number | undefined = 0; next !== undefined; ) {
      const { rows, after } = await partOf(this.service, user, id, next, this.visit.language);
      yield { table: name, reset: next === 0, rows, more: after !== undefined };
      next = after;
    }
  }
}
