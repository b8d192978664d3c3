import { randomUUID } from 'node:crypto';
import { Refusal } from '../../base/errors.ts';
import type { Database } from '../../base/store/database.ts';
import type { History } from '../../chat/history.ts';
import type { Actor, Message } from '../../chat/types.ts';
import { memoryPhrases as phrases } from './phrases.ts';

const MAX_LENGTH = 160;
/** For each person in a chat, and for each group. */
const MAX_COUNT = 10;

/** What a memory is known by in every copy of the database. */
export const MEMORY_TOKEN = 'coalesce(token, CAST(id AS TEXT))';

export interface Memory {
  readonly id: number;
  /** Who was being answered when it was saved. */
  readonly authorId: number;
  /** `me`: the author. */
  readonly about: 'me' | 'group';
  readonly text: string;
}

/** Short facts that outlast the history. Each is known only in the chat where it was learned. */
export class Memories {
  constructor(private readonly db: Database) {}

  /** The actor's own and the group's, in the chat where they are speaking. */
  of({ person, chat }: Actor): Memory[] {
    const sql = `SELECT id, author_id AS authorId, about, text FROM memories
      WHERE chat_id = ? AND (author_id = ? OR about = 'group') ORDER BY id`;
    return this.db.all<Memory>(sql, chat.id, person.id);
  }

  /** Returns its number. */
  save(actor: Actor, about: Memory['about'], wording: string): number {
    const text = wording.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ').trim();
    if (!text || text.length > MAX_LENGTH) throw new Refusal(phrases.badLength(MAX_LENGTH));
    const others = this.of(actor).filter((memory) => memory.about === about);
    const same = others.find((memory) => memory.text.toLowerCase() === text.toLowerCase());
    if (same) return same.id;
    if (others.length >= MAX_COUNT) throw new Refusal(phrases.full(MAX_COUNT));
    const sql = 'INSERT INTO memories (chat_id, author_id, about, text, token) VALUES (?, ?, ?, ?, ?)';
    return this.db.insert(sql, actor.chat.id, actor.person.id, about, text, randomUUID());
  }

  /** Leaves a mark, so that a restore does not bring it back. */
  remove({ id }: Memory): void {
    this.db.transaction(() => {
      this.db.run(`INSERT OR IGNORE INTO forgotten_memories SELECT ${MEMORY_TOKEN} FROM memories WHERE id = ?`, id);
      this.db.run('DELETE FROM memories WHERE id = ?', id);
    });
    // The write-ahead log still holds its text.
    this.db.get('PRAGMA wal_checkpoint(TRUNCATE)');
  }
}

const MAX_QUERY_LENGTH = 300;
const MAX_WORDS = 8;
const MAX_RESULTS = 8;
/** How many of a word's newest messages are looked at. */
const CANDIDATES = 200;

/** The words of a query. Everything else is dropped, so none of it can act as FTS5 syntax. */
export function wordsOf(query: string): string[] {
  const words = query
    .slice(0, MAX_QUERY_LENGTH)
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return [...new Set(words)].slice(0, MAX_WORDS);
}

/** Finds messages of one chat. FTS5's own ranking is not used, since it counts each word over all chats. */
export class HistorySearch {
  constructor(
    private readonly db: Database,
    private readonly history: History,
  ) {}

  /** Among the messages before `request`: the newest with all of the words, then those with the rarer ones. */
  find(request: Message, words: readonly string[]): Message[] {
    const complete = this.#withAll(request, words);
    const partial = complete.length < MAX_RESULTS && words.length > 1 ? this.#withSome(request, words) : [];
    return [...new Set([...complete, ...partial])].slice(0, MAX_RESULTS).flatMap((id) => this.history.get(id) ?? []);
  }

  #withSome(request: Message, words: readonly string[]): number[] {
    const scores = new Map<number, number>();
    for (const word of words) {
      const ids = this.#withAll(request, [word]);
      for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + 1 / ids.length);
    }
    return [...scores].sort(([a, scoreA], [b, scoreB]) => scoreB - scoreA || b - a).map(([id]) => id);
  }

  #withAll({ id, chatId }: Message, words: readonly string[]): number[] {
    const match = [`chat:c${chatId}`, ...words.map((word) => `text:"${word}"`)].join(' AND ');
    const sql = `SELECT m.id FROM (
        SELECT rowid AS id FROM message_words WHERE message_words MATCH ? ORDER BY rowid DESC LIMIT ${CANDIDATES}
      ) hit CROSS JOIN messages m ON m.id = hit.id
      WHERE m.chat_id = ? AND m.id < ? AND NOT EXISTS (SELECT 1 FROM blocks WHERE person_id = m.sender_id)
      ORDER BY m.id DESC`;
    return this.db.all<{ id: number }>(sql, match, chatId, id).map((row) => row.id);
  }
}
