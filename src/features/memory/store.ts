import { randomUUID } from 'node:crypto';
import { Refusal } from '../../base/errors.ts';
import type { Database } from '../../base/store/database.ts';
import type { Actor } from '../../chat/types.ts';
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
