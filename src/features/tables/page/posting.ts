import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../../../base/errors.ts';
import type { Phrase } from '../../../base/phrase.ts';
import { RateLimit } from '../../../chat/flood-guards.ts';
import type { Core } from '../../feature.ts';
import { pagePhrases as phrases } from '../phrases/page.ts';
import type { TableService } from '../service.ts';
import type { Column, OpenTable, User, Value } from '../types.ts';
import { ValueReader } from '../values.ts';

/** Several times the largest row, even with every byte escaped. */
const MAX_FORM_KB = 64;
/** In a minute, to one table. A whole class may share an address, and each may need a few tries. */
const POSTS_FROM_AN_ADDRESS = 120;
const POSTS_FROM_ALL = 300;
const MAX_KEY_LENGTH = 64;

export const KEY_FIELD = 'key';

/** By id, so that a form outlasts the renaming of a column. */
export function fieldOf(column: Column): string {
  return `c${column.id}`;
}

/** A post that stored nothing. */
export interface Refused {
  readonly status: 403 | 413 | 422 | 429;
  readonly reason: Phrase;
  readonly typed?: URLSearchParams;
  /** By column id. */
  readonly problems?: ReadonlyMap<number, Phrase>;
}

/** Turns what a page's form sends into a row. */
export class FormReceiver {
  readonly #fromAddress = new RateLimit<string>();
  readonly #fromAll = new RateLimit();

  constructor(
    private readonly core: Core,
    private readonly service: TableService,
  ) {}

  /** Gives the row's number. A form that is sent twice gives the same one. */
  async receive(c: Context, user: User, table: OpenTable): Promise<number | Refused> {
    if (!table.may.add) return { status: 403, reason: phrases.closed };
    const typed = await readForm(c);
    if (!typed) return { status: 413, reason: phrases.tooLarge(MAX_FORM_KB) };
    const now = Date.now();
    const seconds =
      this.#fromAddress.take(`${table.id} ${getConnInfo(c).remote.address}`, POSTS_FROM_AN_ADDRESS, now) ||
      this.#fromAll.take(table.id, POSTS_FROM_ALL, now);
    if (seconds > 0) return { status: 429, reason: phrases.tooOften(seconds), typed };

    const chat = this.core.chats.get(table.chatId);
    const reader = new ValueReader(this.core, {
      chat,
      timeZone: this.core.rules.timeZoneOf(chat),
      now,
      isPublic: true,
    });
    const cells: Record<number, Value | null> = {};
    const problems = new Map<number, Phrase>();
    for (const column of table.columns) {
      try {
        cells[column.id] = await reader.value(column, typed.get(fieldOf(column)) ?? '');
      } catch (error) {
        problems.set(column.id, reasonOf(error));
      }
    }
    if (problems.size > 0) return { status: 422, reason: phrases.seeFields, typed, problems };
    try {
      const key = typed.get(KEY_FIELD)?.slice(0, MAX_KEY_LENGTH) || undefined;
      const { change } = await this.service.add(user, table.id, [cells], { key });
      return change.rows[0]?.after?.number ?? 0;
    } catch (error) {
      return { status: 422, reason: reasonOf(error), typed };
    }
  }
}

/** Undefined if it is too large. */
async function readForm(c: Context): Promise<URLSearchParams | undefined> {
  let form: URLSearchParams | undefined;
  await bodyLimit({ maxSize: MAX_FORM_KB * 1024, onError: () => new Response() })(c, async () => {
    form = new URLSearchParams(await c.req.text());
  });
  return form;
}

/** Anything but a refusal is not for visitors to see, and is thrown on. */
export function reasonOf(error: unknown): Phrase {
  if (error instanceof Refusal) return error.phrase;
  throw error;
}
