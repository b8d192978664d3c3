import type { Database } from '../base/store/database.ts';
import type { ActiveRequests } from './active-requests.ts';
import type { Attachments } from './attachments.ts';
import { chatPhrases } from './phrases/chat.ts';

export interface EraserParts {
  readonly db: Database;
  readonly attachments: Pick<Attachments, 'remove'>;
  readonly active: Pick<ActiveRequests, 'cancel'>;
}

/** The one way in which something that was said is forgotten. Whatever keeps a copy of messages must drop it here. */
export class Eraser {
  /** True at first, since the last process may have been killed before its sweep. */
  #logHoldsErased = true;

  constructor(private readonly parts: EraserParts) {}

  /** Removes a message, its file and the copies in messages that quote it. A request that has not begun is dropped. */
  erase(chatId: number, externalId: string): void {
    const { db, attachments, active } = this.parts;
    db.transaction(() => {
      const quoting = db.all<{ id: number }>(
        `SELECT m.id FROM quotes q CROSS JOIN messages m ON m.id = q.message_id
         WHERE q.external_id = ? AND m.chat_id = ?`,
        externalId,
        chatId,
      );
      for (const { id } of quoting) this.#removeQuote(id);

      const message = db.get<{ id: number; state: string }>(
        `UPDATE messages SET text = '', edit_key = NULL, erased = 1 WHERE chat_id = ? AND external_id = ?
         RETURNING id, state`,
        chatId,
        externalId,
      );
      if (!message) return;
      db.run('DELETE FROM whatsapp_sent WHERE external_id = ?', externalId);
      this.#removeQuote(message.id);
      attachments.remove(message.id, false);
      db.run('DELETE FROM mentions WHERE message_id = ?', message.id);
      if (message.state !== 'waiting') return;
      db.run("UPDATE messages SET state = 'context', reason = 'cancelled' WHERE id = ?", message.id);
      active.cancel(({ id }) => id === message.id, chatPhrases.interrupted);
    });
    this.#logHoldsErased = true;
  }

  /** Erases disappearing messages that are due, and empties the write-ahead log, which still has the old pages. */
  sweep(now: number): void {
    const { db } = this.parts;
    const due = db.all<{ chat_id: number; external_id: string }>(
      'SELECT chat_id, external_id FROM messages WHERE expires_at <= ? AND erased = 0',
      now,
    );
    for (const { chat_id, external_id } of due) this.erase(chat_id, external_id);
    if (db.run('DELETE FROM whatsapp_sent WHERE expires_at <= ?', now)) this.#logHoldsErased = true;
    if (this.#logHoldsErased)
      this.#logHoldsErased = db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 1;
  }

  #removeQuote(messageId: number): void {
    this.parts.db.run('DELETE FROM quotes WHERE message_id = ?', messageId);
    this.parts.attachments.remove(messageId, true);
  }
}
