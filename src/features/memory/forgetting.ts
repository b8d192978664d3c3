import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Database } from '../../base/store/database.ts';
import type { ActiveRequests } from '../../chat/active-requests.ts';
import type { Eraser } from '../../chat/eraser.ts';
import type { Turn } from '../../chat/types.ts';
import { memoryPhrases as phrases } from './phrases.ts';
import type { Memories } from './store.ts';

const BATCH_ROWS = 200;
const BATCH_MS = 15;
const OF_CHAT = 'messages_by_chat WHERE chat_id = ?';
const OF_SENDER = 'messages_by_sender WHERE sender_id = ? AND chat_id = ?';

export interface ForgettingParts {
  readonly db: Database;
  readonly eraser: Eraser;
  readonly active: ActiveRequests;
  readonly memories: Memories;
}

/** Erases many messages, up to the command that asked for it. If it is cut short, the same command finishes it. */
export class Forgetting {
  constructor(private readonly parts: ForgettingParts) {}

  async person(turn: Turn): Promise<void> {
    const { db, eraser, active, memories } = this.parts;
    const { person } = turn.actor;
    // An answer under way could save a memory, or repeat their words, afterwards.
    active.cancel(({ id, sender }) => id < turn.request.id && sender?.id === person.id, phrases.cancelled);
    db.run('INSERT OR REPLACE INTO forgotten_people VALUES (?, ?)', person.id, Date.now());
    memories.removeAllBy(person);
    db.run('DELETE FROM reminders WHERE person_id = ?', person.id);
    const own = db.get<{ id: number }>('SELECT id FROM chats WHERE person_id = ?', person.id);
    if (own) await this.#erase(turn, OF_CHAT, own.id);
    const chats = db.all<{ id: number }>('SELECT DISTINCT chat_id AS id FROM messages WHERE sender_id = ?', person.id);
    for (const { id } of chats) await this.#erase(turn, OF_SENDER, person.id, id);
    eraser.sweep(Date.now());
  }

  async chat(turn: Turn): Promise<void> {
    const { db, eraser, active } = this.parts;
    const { chat } = turn.actor;
    db.run('INSERT OR REPLACE INTO reset_chats VALUES (?, ?)', chat.id, Date.now());
    active.cancel(({ id, chatId }) => id < turn.request.id && chatId === chat.id, phrases.cancelled);
    await this.#erase(turn, OF_CHAT, chat.id);
    eraser.sweep(Date.now());
  }

  /** Newest first, since those are the ones that the next prompt would show. */
  async #erase({ request, signal }: Turn, source: string, ...keys: number[]): Promise<void> {
    const { db, eraser } = this.parts;
    const sql = `SELECT id, chat_id, external_id, erased FROM messages INDEXED BY ${source} AND id < ?
      ORDER BY id DESC LIMIT ${BATCH_ROWS}`;
    for (let below = request.id + 1; ; await yieldToOthers()) {
      signal.throwIfAborted();
      const rows = db.all<{ id: number; chat_id: number; external_id: string; erased: number }>(sql, ...keys, below);
      if (rows.length === 0) return;
      const deadline = performance.now() + BATCH_MS;
      db.transaction(() => {
        for (const row of rows) {
          if (!row.erased) eraser.erase(row.chat_id, row.external_id);
          below = row.id;
          if (performance.now() > deadline) break;
        }
      });
    }
  }
}
