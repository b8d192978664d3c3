import type { Context } from 'hono';
import { Refusal } from '../../../base/errors.ts';
import { LANGUAGES, type Phrase } from '../../../base/phrase.ts';
import type { Core } from '../../feature.ts';
import { ApiRefusal, readText, type Sites, type Visit } from '../../sites/index.ts';
import { visitorsReader } from '../api/rows.ts';
import { MAX_POST_KB, MAX_WRITE_KEY_LENGTH } from '../limits.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { TableService } from '../service.ts';
import type { Column, NewCells, OpenTable, Row, User, Value } from '../types.ts';
import { formatValue } from '../values.ts';

export const KEY_FIELD = 'key';
export const REMOVE_FIELD = 'remove';

/** By id, so that a form outlasts the renaming of a column. */
export function fieldOf(column: Column): string {
  return `c${column.id}`;
}

/** A post that stored nothing. */
export interface Refused {
  readonly status: number;
  readonly reason: Phrase;
  readonly typed?: URLSearchParams | undefined;
  /** By column id. */
  readonly problems?: ReadonlyMap<number, Phrase>;
}

interface Post {
  readonly visit: Visit;
  readonly user: User;
  readonly table: OpenTable;
  /** The row to change or remove. */
  readonly edit: number | undefined;
}

/** Turns what a page's form sends into a row. */
export class FormReceiver {
  constructor(
    private readonly core: Core,
    private readonly sites: Sites,
    private readonly service: TableService,
  ) {}

  /** Gives the row's number, or 0 for one that is removed. A form that is sent twice gives the same. */
  async receive(c: Context, post: Post): Promise<number | Refused> {
    const { visit, user, table, edit } = post;
    if (!table.may.add) return { status: 403, reason: phrases.closed };
    let typed: URLSearchParams | undefined;
    try {
      typed = new URLSearchParams(await readText(c, MAX_POST_KB * 1024));
      this.sites.limitWrite(visit, 'tables');
      const options = { key: typed.get(KEY_FIELD)?.slice(0, MAX_WRITE_KEY_LENGTH) || undefined };
      if (edit && typed.has(REMOVE_FIELD)) {
        await this.service.remove(user, table.id, [edit], options);
        return 0;
      }
      const { cells, problems } = await this.#read(post, typed);
      if (problems.size > 0) return { status: 422, reason: phrases.seeFields, typed, problems };
      const { change } = await (edit
        ? this.service.update(user, table.id, edit, cells, options)
        : this.service.add(user, table.id, [cells], options));
      return change.rows[0]?.after?.number ?? 0;
    } catch (error) {
      return { status: error instanceof ApiRefusal ? error.status : 422, reason: reasonOf(error), typed };
    }
  }

  async #read(
    { user, table, edit }: Post,
    typed: URLSearchParams,
  ): Promise<{ cells: NewCells; problems: Map<number, Phrase> }> {
    const reader = visitorsReader(this.core, table, user);
    const row = edit ? await this.service.row(user, table.id, edit) : undefined;
    const cells: Record<number, Value | null> = {};
    const problems = new Map<number, Phrase>();
    for (const column of table.columns) {
      const text = typed.get(fieldOf(column)) ?? '';
      if (row && isUnchanged(row, column, text)) continue;
      try {
        cells[column.id] = await reader.value(column, text);
      } catch (error) {
        problems.set(column.id, reasonOf(error));
      }
    }
    return { cells, problems };
  }
}

/** Read anew, the name of someone who has left would no longer stand for them. */
function isUnchanged({ cells }: Row, { id, type }: Column, text: string): boolean {
  return LANGUAGES.some((language) => formatValue(type, cells[id], language) === text);
}

/** Anything but a refusal is not for visitors to see, and is thrown on. */
export function reasonOf(error: unknown): Phrase {
  if (error instanceof Refusal) return error.phrase;
  throw error;
}
