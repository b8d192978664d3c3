import { Refusal } from '../../base/errors.ts';
import type { Database } from '../../base/store/database.ts';
import type { Actor, Person } from '../../chat/types.ts';
import { memoryPhrases as phrases } from './phrases.ts';

const MAX_LENGTH = 160;
/** For each person in a chat, and for each group. */
const MAX_COUNT = 10;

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
    const sql = 'INSERT INTO memories (chat_id, author_id, about, text) VALUES (?, ?, ?, ?)';
    return this.db.insert(sql, actor.chat.id, actor.person.id, about, text);
  }

  remove({ id }: Memory): void {
    this.db.run('DELETE FROM memories WHERE id = ?', id);
  }

  removeAllBy(author: Person): void {
    this.db.run('DELETE FROM memories WHERE author_id = ?', author.id);
  }
}
