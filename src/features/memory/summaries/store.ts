import type { Database } from '../../../base/store/database.ts';
import type { History } from '../../../chat/history.ts';
import type { Chat, Message } from '../../../chat/types.ts';

/** The messages that are summarised: all but the output of commands. */
const TALK = `messages INDEXED BY messages_kept
  WHERE erased = 0 AND reason IS NOT 'blocked' AND (sender_id IS NOT NULL OR by_model = 1)`;
const COLUMNS = 'id, first_id AS firstId, last_id AS lastId, message_count AS count, text';

/** A run of one chat's messages, both ends included. */
export interface Stretch {
  readonly firstId: number;
  readonly lastId: number;
}

/** The model's notes on a stretch. */
export interface Notes extends Stretch {
  readonly count: number;
  readonly text: string;
}

/** Notes that are stored. An id is never given out again. */
export interface Piece extends Notes {
  readonly id: number;
}

/** A chat's pieces never overlap. The database drops the one that drew on a message when that message changes. */
export class PieceStore {
  constructor(
    private readonly db: Database,
    private readonly history: History,
  ) {}

  /** Of the newest `count` messages in a stretch, oldest first. */
  idsIn(chat: Chat, { firstId, lastId }: Stretch, count: number): number[] {
    const sql = `SELECT id FROM ${TALK} AND chat_id = ? AND id BETWEEN ? AND ? ORDER BY id DESC LIMIT ?`;
    return this.db
      .all<{ id: number }>(sql, chat.id, firstId, lastId, count)
      .map(({ id }) => id)
      .reverse();
  }

  /** A quote keeps the words that an edit took back, so it is left out then. */
  message(id: number): Message | undefined {
    const message = this.history.get(id);
    const sql = `SELECT 1 FROM quotes q CROSS JOIN messages m ON m.chat_id = ? AND m.external_id = q.external_id
      WHERE q.message_id = ? AND m.edited_at IS NOT NULL`;
    return message?.quote && this.db.get(sql, message.chatId, id) ? { ...message, quote: undefined } : message;
  }

  /** Those that reach into a stretch, oldest first, except any that lacks a message that was added later. */
  touching(chat: Chat, { firstId, lastId }: Stretch): Piece[] {
    const sql = `SELECT ${COLUMNS} FROM summary_pieces p
      WHERE chat_id = ? AND last_id >= ? AND first_id <= ? AND text IS NOT NULL AND message_count = (
        SELECT count(*) FROM ${TALK} AND chat_id = p.chat_id AND id BETWEEN p.first_id AND p.last_id
      ) ORDER BY last_id`;
    return this.db.all<Piece>(sql, chat.id, firstId, lastId);
  }

  /** Oldest first. */
  newest(chat: Chat, count: number): Piece[] {
    const sql = `SELECT ${COLUMNS} FROM summary_pieces WHERE chat_id = ? AND text IS NOT NULL
      ORDER BY last_id DESC LIMIT ?`;
    return this.db.all<Piece>(sql, chat.id, count).reverse();
  }

  hasAll(ids: readonly number[]): boolean {
    const sql = 'SELECT 1 FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM summary_pieces p WHERE p.id = value)';
    return !this.db.get(sql, JSON.stringify(ids));
  }

  /** Before the model is asked, so that an erasure meanwhile removes the row and the answer has nowhere to go. */
  claim(chat: Chat, { firstId, lastId }: Stretch): number {
    return this.db.transaction(() => {
      // A rolling summary of format 12 stays, since it reaches further back than the piece.
      const overlapping = `DELETE FROM summary_pieces WHERE chat_id = ? AND last_id >= ? AND first_id <= ?
        AND (message_count IS NOT NULL OR text IS NULL)`;
      this.db.run(overlapping, chat.id, firstId, lastId);
      const sql = 'INSERT INTO summary_pieces (chat_id, first_id, last_id) VALUES (?, ?, ?)';
      return this.db.insert(sql, chat.id, firstId, lastId);
    });
  }

  save(claim: number, { firstId, count, text }: Notes): void {
    const sql = 'UPDATE summary_pieces SET first_id = ?, message_count = ?, text = ? WHERE id = ?';
    this.db.run(sql, firstId, count, text, claim);
  }
}
