import type { Database, SqlValue } from './database.ts';

const PAGE_SIZE = 25;

export interface ListQuery<Filter extends string> {
  /** Part of a name. Letter case does not matter for A to Z. `#7` finds that group or person. */
  readonly search?: string;
  readonly filter?: Filter;
  /** From 1. One past the end gives the last. */
  readonly page?: number;
  readonly pageSize?: number;
}

export interface Listing<Row> {
  readonly rows: readonly Row[];
  /** On all pages. */
  readonly total: number;
  readonly page: number;
  readonly pages: number;
}

/** SQL from the code, never from a user. All but `select` refer to its result columns. */
interface Source {
  readonly select: string;
  readonly values?: readonly SqlValue[];
  readonly searched: readonly string[];
  /** People know its rows by their ids. */
  readonly numbered?: boolean;
  readonly where: string;
  readonly order: string;
}

/** One page of the rows that match. */
export function listRows<Row>(db: Database, source: Source, query: ListQuery<string>): Listing<Row> {
  const { search = '', pageSize = PAGE_SIZE } = query;
  const match =
    /^#\d+$/.test(search) && source.numbered
      ? "'#' || id = ?"
      : `instr(lower(concat_ws(' ', ${source.searched.join(', ')})), lower(?))`;
  const from = `FROM (${source.select}) WHERE (${source.where}) AND ${match}`;
  const values = [...(source.values ?? []), search];
  const total = db.get<{ total: number }>(`SELECT count(*) AS total ${from}`, ...values)?.total ?? 0;
  const pages = Math.max(1, Math.ceil(total / pageSize));
  const page = Math.min(query.page ?? 1, pages);
  const sql = `SELECT * ${from} ORDER BY ${source.order} LIMIT ? OFFSET ?`;
  return { rows: db.all<Row>(sql, ...values, pageSize, (page - 1) * pageSize), total, page, pages };
}
