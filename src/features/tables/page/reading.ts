import PQueue from 'p-queue';
import { Refusal } from '../../../base/errors.ts';
import { pagePhrases } from '../phrases/page.ts';
import type { TableService } from '../service.ts';
import type { Column, Decimal, Row, Table, User } from '../types.ts';
import type { Address } from './address.ts';

const ROWS_ON_A_PAGE = 50;
const MAX_WAITING_SCANS = 200;

interface Summary {
  readonly count: number;
  readonly totals: readonly { readonly column: Column; readonly sum: Decimal }[];
}

/** One page of rows, with the count and the totals of all that match. */
export interface Shown extends Summary {
  readonly rows: readonly Row[];
  readonly page: number;
  readonly pages: number;
}

/** Reads for pages. A search or a sum goes through every row, so those take turns, and a table's totals are kept. */
export class PageReader {
  readonly #scans = new PQueue({ concurrency: 1 });
  readonly #summaries = new Map<number, Summary & { readonly version: number }>();

  constructor(private readonly service: TableService) {}

  /** Only for a user who may read every row. */
  async read(user: User, table: Table, { search, oldestFirst, page: wanted }: Address): Promise<Shown> {
    const withRows = async (summary: Summary): Promise<Shown> => {
      const pages = Math.max(1, Math.ceil(summary.count / ROWS_ON_A_PAGE));
      const page = Math.min(wanted, pages);
      const { rows } = await this.service.rows(user, table.id, {
        search: search || undefined,
        sort: { field: 'number', descending: !oldestFirst },
        offset: (page - 1) * ROWS_ON_A_PAGE,
        limit: ROWS_ON_A_PAGE,
      });
      return { ...summary, rows, page, pages };
    };
    if (search) return this.#inTurn(async () => withRows(await this.#sum(user, table, search)));
    return withRows(this.#kept(table) ?? (await this.#inTurn(() => this.#sumAndKeep(user, table.id))));
  }

  #inTurn<T>(scan: () => Promise<T>): Promise<T> {
    if (this.#scans.size >= MAX_WAITING_SCANS) throw new Refusal(pagePhrases.busy);
    return this.#scans.add(scan);
  }

  #kept({ id, version }: Table): Summary | undefined {
    const kept = this.#summaries.get(id);
    return kept?.version === version ? kept : undefined;
  }

  /** Opens the table anew, so that all who waited through several changes share one sum. */
  async #sumAndKeep(user: User, id: number): Promise<Summary> {
    const table = await this.service.open(user, id);
    const summary = this.#kept(table) ?? (await this.#sum(user, table));
    this.#summaries.set(id, { ...summary, version: table.version });
    return summary;
  }

  async #sum(user: User, table: Table, search?: string): Promise<Summary> {
    const money = table.columns.filter(({ type }) => type === 'money');
    const { count, sums } = await this.service.totals(user, table.id, { columns: money.map(({ id }) => id), search });
    return { count, totals: money.map((column, place) => ({ column, sum: sums[place] ?? '0' })) };
  }
}
