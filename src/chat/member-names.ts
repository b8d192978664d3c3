import type { Database } from '../base/store/database.ts';
import type { People } from './people.ts';
import type { Chat, Person } from './types.ts';

const MAX_WORDS = 4;
const MAX_LENGTH = 32;
const MAX_MENTIONS = 20;
const WORD = String.raw`[\p{L}\p{M}\p{N}]{1,${MAX_LENGTH}}`;
const MENTION = new RegExp(String.raw`(?<![\p{L}\p{N}])@(${WORD}(?: ${WORD}){0,${MAX_WORDS}})`, 'gu');

/**
 * What people are called within a chat, for the model and its mentions. A name is letters only, so it can hold no phone
 * number and no markup. It stays with its first bearer for good, so nobody can take it by renaming themselves.
 */
export class MemberNames {
  constructor(
    private readonly db: Database,
    private readonly people: People,
  ) {}

  /** Their own name, with a number after it if someone else in the chat had it first. */
  nameOf(chat: Chat, person: Person): string {
    const words = person.name?.normalize('NFKC').match(/\p{L}[\p{L}\p{M}]*/gu) ?? ['member'];
    const base = [...words.slice(0, MAX_WORDS).join(' ')].slice(0, MAX_LENGTH).join('').trim();
    const key = base.toLowerCase();
    const own = this.db.get<{ name: string }>(
      'SELECT name FROM cast_names WHERE chat_id = ? AND person_id = ? AND base = ?',
      chat.id,
      person.id,
      key,
    );
    if (own) return own.name;
    // Their record may have been merged into another since a turn read it, as when that turn fetches the group's members.
    if (!this.db.get('SELECT 1 FROM people WHERE id = ?', person.id)) return base;
    for (let number = 1; ; number++) {
      const name = number === 1 ? base : `${base} ${number}`;
      const sql = 'INSERT OR IGNORE INTO cast_names (chat_id, key, base, name, person_id) VALUES (?, ?, ?, ?, ?)';
      if (this.db.run(sql, chat.id, name.toLowerCase(), key, name, person.id)) return name;
    }
  }

  /** The `@Name` tokens that name people of this chat, longest first. A first name counts when only one person has it. */
  mentionsIn(chat: Chat, text: string): { token: string; person: Person }[] {
    const found = new Map<string, number>();
    for (const typed of [...new Set(Array.from(text.matchAll(MENTION), ([, name = '']) => name))].slice(
      0,
      MAX_MENTIONS,
    )) {
      const words = typed.split(' ');
      const names = words.map((_, dropped) => words.slice(0, words.length - dropped).join(' '));
      for (const name of names) {
        const id = this.#bearerOf(chat, name.toLowerCase());
        if (id === undefined) continue;
        found.set(`@${name}`, id);
        break;
      }
    }
    return [...found]
      .sort(([a], [b]) => b.length - a.length)
      .map(([token, id]) => ({ token, person: this.people.get(id) }));
  }

  #bearerOf(chat: Chat, key: string): number | undefined {
    const exact = this.db.get<{ id: number }>(
      'SELECT person_id AS id FROM cast_names WHERE chat_id = ? AND key = ?',
      chat.id,
      key,
    );
    if (exact) return exact.id;
    const sql = 'SELECT DISTINCT person_id AS id FROM cast_names WHERE chat_id = ? AND key > ? AND key < ? LIMIT 2';
    const [only, another] = this.db.all<{ id: number }>(sql, chat.id, `${key} `, `${key}!`);
    return another ? undefined : only?.id;
  }
}
