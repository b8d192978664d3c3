import type { Database } from '../base/store/database.ts';
import { type Listing, type ListQuery, listRows } from '../base/store/listing.ts';
import type { UnreadReason } from './channel.ts';

const UNSTORED_KEPT = 500;
/** Of those not meant for the bot, and as many of the rest. */
const STORED_LISTED = 2000;

export type IgnoreReason =
  | UnreadReason
  | 'not-addressed'
  | 'view-once'
  | 'same-album'
  | 'muted'
  | 'blocked'
  | 'too-old'
  | 'group-not-admitted'
  | 'stranger'
  | 'admission-unknown'
  | 'bot-loop'
  | 'flood'
  | 'cancelled';

export interface Ignored {
  readonly at: number;
  readonly reason: IgnoreReason;
  readonly sender: string | null;
  readonly group: string | null;
}

/** Why the bot did not answer, for the operator. It holds no contents. */
export class IgnoredLog {
  constructor(private readonly db: Database) {}

  /** For a message that is not stored. */
  record(reason: UnreadReason): void {
    const id = this.db.insert('INSERT INTO ignored (at, reason) VALUES (?, ?)', Date.now(), reason);
    this.db.run('DELETE FROM ignored WHERE id <= ?', id - UNSTORED_KEPT);
  }

  /** Newest first. `requests` leaves out what was never meant for the bot. */
  list(query: ListQuery<IgnoreReason | 'all' | 'requests'>): Listing<Ignored> {
    const latest = (condition: string): string =>
      `SELECT * FROM (SELECT id, sent_at, reason, sender_id, chat_id FROM messages WHERE ${condition} ORDER BY id DESC LIMIT ${STORED_LISTED})`;
    const select = `SELECT * FROM (
        SELECT m.id, sent_at AS at, reason, coalesce(p.name, '#' || p.id) AS sender,
          iif(c.person_id IS NULL, coalesce(c.name, '#' || c.id), NULL) AS "group"
        FROM (${latest("reason = 'not-addressed'")} UNION ALL ${latest("reason != 'not-addressed'")}) m
          JOIN chats c ON c.id = m.chat_id JOIN people p ON p.id = m.sender_id
        UNION ALL SELECT id, at, reason, NULL, NULL FROM ignored)
      WHERE ? IN ('all', reason, iif(reason IN ('not-addressed', 'own-message', 'not-a-chat'), NULL, 'requests'))`;
    const values = [query.filter ?? 'all'];
    const source = { select, values, searched: ['sender', '"group"'], where: '1', order: 'at DESC, id DESC' };
    return listRows(this.db, source, query);
  }
}
