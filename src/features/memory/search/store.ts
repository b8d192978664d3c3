import type { Database } from '../../../base/store/database.ts';
import { BEFORE_ALL } from '../../../chat/history.ts';
import type { Message } from '../../../chat/types.ts';
import type { Period } from '../../../chat/wording/periods.ts';
import type { Forms } from './word-forms.ts';

const MAX_QUERY_LENGTH = 300;
const MAX_WORDS = 8;
const MAX_HITS = 6;
/** Kept for related words, however many messages have the very ones. */
const RELATED_HITS = 2;
/** How many of a word's newest messages are looked at, to tell how rare it is. */
const CANDIDATES = 100;
/** How far from its place in time a message may have been stored, as after an outage. */
const OUT_OF_ORDER = 200;

const SHOWN = `m.erased = 0 AND m.reason IS NOT 'blocked' AND NOT EXISTS (SELECT 1 FROM blocks WHERE person_id = m.sender_id)`;
const FITS = `m.chat_id = ?1 AND m.sent_at >= ?4 AND m.sent_at < ?5 AND (?6 IS NULL OR m.sender_id = ?6) AND ${SHOWN}`;
/** FTS5 ignores a bound that is not an integer, and numbers are bound as floats. */
const IN_RANGE = 'BETWEEN CAST(?2 AS INTEGER) AND CAST(?3 AS INTEGER)';

export interface Filter {
  readonly period: Period | undefined;
  readonly senderId: number | undefined;
}

/** The values of `FITS` and `IN_RANGE`. */
type Scope = readonly [chat: number, firstId: number, lastId: number, from: number, to: number, sender: number | null];

/** The words of a query. Everything else is dropped, so none of it can act as FTS5 syntax. */
export function wordsOf(query: string): string[] {
  const words = query
    .slice(0, MAX_QUERY_LENGTH)
    .toLowerCase()
    .replace(/\p{Script=Latin}\p{M}*/gu, (letter) => letter.normalize('NFD').replace(/\p{M}/gu, ''))
    .replace(/(?<=[\p{L}\p{N}])[-' ]nya\b/gu, '')
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return [...new Set(words)].slice(0, MAX_WORDS);
}

/**
 * Finds the ids of messages that came before a request, in its chat. The index holds words as they were written, and the
 * query is widened to their forms. FTS5's own ranking is not used, since it counts each word over all chats.
 */
export class HistorySearch {
  constructor(private readonly db: Database) {}

  /** Best first: the newest with all of the words, then with words related to all, then with the rarer ones. */
  find(request: Message, terms: readonly Forms[], filter: Filter): number[] {
    const scope = this.#scope(request, filter);
    const [same, related] = [terms.map((term) => anyOf(term.same)), terms.map((term) => anyOf(term.related))];
    const [exactly, loosely] = [same.join(' AND '), related.join(' AND ')];
    const exact = this.#matching(scope, exactly, MAX_HITS);
    const loose = loosely === exactly ? [] : this.#matching(scope, loosely, MAX_HITS + exact.length);
    const others = loose.filter((id) => !exact.includes(id)).slice(0, Math.max(RELATED_HITS, MAX_HITS - exact.length));
    const complete = [...exact.slice(0, MAX_HITS - others.length), ...others];
    const partial = complete.length < MAX_HITS && terms.length > 1 ? this.#withSome(scope, related) : [];
    return [...new Set([...complete, ...partial])].slice(0, MAX_HITS);
  }

  /** Newest first. */
  list(request: Message, filter: Filter, count: number): number[] {
    const [index, sender] =
      filter.senderId === undefined ? ['messages_kept', ''] : ['messages_by_sender', 'm.sender_id = ?6 AND'];
    const sql = `SELECT id FROM messages m INDEXED BY ${index} WHERE ${sender} id ${IN_RANGE} AND ${FITS}
      ORDER BY id DESC LIMIT ?7`;
    return this.#ids(sql, ...this.#scope(request, filter), count);
  }

  /** What goes with a hit, the likeliest answer first: replies that quote it, what follows it and what led to it. */
  around(request: Message, hit: number): number[] {
    const read = (source: string, order: string): number[] =>
      this.#ids(
        `${source} AND m.chat_id = ?1 AND m.id < ?2 AND ${SHOWN} ORDER BY ${order}`,
        request.chatId,
        request.id,
        hit,
      );
    const kept = 'SELECT id FROM messages m INDEXED BY messages_kept WHERE';
    const quoting = `SELECT m.id FROM quotes q CROSS JOIN messages m ON m.id = q.message_id
      WHERE q.external_id = (SELECT external_id FROM messages WHERE id = ?3)`;
    // With two upper bounds, SQLite might walk down from the request's.
    const before = `SELECT id FROM messages m INDEXED BY messages_kept WHERE chat_id = ? AND id < ? AND ${SHOWN}
      ORDER BY id DESC LIMIT 1`;
    return [
      ...read(quoting, 'm.id LIMIT 2'),
      ...read(`${kept} m.id > ?3`, 'm.id LIMIT 3'),
      ...this.#ids(before, request.chatId, hit),
    ];
  }

  /** Everyone who has written in the chat. */
  senders(chatId: number): { id: number; name: string }[] {
    const sql = `SELECT id, name FROM people p WHERE name IS NOT NULL
      AND EXISTS (SELECT 1 FROM messages INDEXED BY messages_by_sender WHERE sender_id = p.id AND chat_id = ?)`;
    return this.db.all<{ id: number; name: string }>(sql, chatId);
  }

  /** Turns the filter into a range of ids, so that no query walks the messages outside it. */
  #scope({ id, chatId }: Message, { period, senderId }: Filter): Scope {
    const edge = (extreme: 'min' | 'max', rows: string, ...values: number[]): number =>
      this.db.get<{ id: number | null }>(`SELECT ${extreme}(id) AS id FROM ${rows}`, ...values)?.id ?? BEFORE_ALL;
    let [first, last] = [BEFORE_ALL, id - 1];
    if (period) {
      const rows = (order: string): string => `(SELECT id FROM messages INDEXED BY messages_by_time
        WHERE chat_id = ? AND sent_at >= ? AND sent_at < ? ORDER BY sent_at ${order} LIMIT ${OUT_OF_ORDER})`;
      first = edge('min', rows('ASC'), chatId, period.from, period.to);
      last = Math.min(last, edge('max', rows('DESC'), chatId, period.from, period.to));
    }
    if (senderId !== undefined) {
      const rows = 'messages INDEXED BY messages_by_sender WHERE sender_id = ? AND chat_id = ?';
      first = Math.max(first, edge('min', rows, senderId, chatId));
      last = Math.min(last, edge('max', rows, senderId, chatId));
    }
    return [chatId, first, last, period?.from ?? BEFORE_ALL, period?.to ?? Number.MAX_SAFE_INTEGER, senderId ?? null];
  }

  #withSome(scope: Scope, matches: readonly string[]): number[] {
    const scores = new Map<number, number>();
    for (const match of matches) {
      const ids = this.#matching(scope, match, CANDIDATES);
      for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + 1 / ids.length);
    }
    return [...scores].sort(([a, scoreA], [b, scoreB]) => scoreB - scoreA || b - a).map(([id]) => id);
  }

  #matching(scope: Scope, match: string, count: number): number[] {
    const sql = `SELECT m.id FROM message_words w CROSS JOIN messages m ON m.id = w.rowid
      WHERE message_words MATCH ?7 AND w.rowid ${IN_RANGE} AND ${FITS} ORDER BY w.rowid DESC LIMIT ?8`;
    return this.#ids(sql, ...scope, `chat:c${scope[0]} AND ${match}`, count);
  }

  #ids(sql: string, ...values: (string | number | null)[]): number[] {
    return this.db.all<{ id: number }>(sql, ...values).map(({ id }) => id);
  }
}

function anyOf(words: readonly string[]): string {
  return `text:(${words.map((word) => `"${word}"`).join(' OR ')})`;
}
