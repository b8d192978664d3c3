import type { Database } from '../store/database.ts';
import type { UnreadReason } from './channel.ts';

const UNSTORED_KEPT = 500;

export type IgnoreReason =
  | UnreadReason
  | 'not-addressed'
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

  /** Newest first. */
  recent(count: number): Ignored[] {
    const stored = this.db.all<Ignored>(
      `SELECT sent_at AS at, reason, p.name AS sender, iif(c.person_id IS NULL, coalesce(c.name, '#' || c.id), NULL) AS "group"
       FROM messages m JOIN chats c ON c.id = m.chat_id JOIN people p ON p.id = m.sender_id
       WHERE reason IS NOT NULL ORDER BY m.id DESC LIMIT ?`,
      count,
    );
    const unstored = this.db.all<Ignored>(
      'SELECT at, reason, NULL AS sender, NULL AS "group" FROM ignored ORDER BY id DESC LIMIT ?',
      count,
    );
    return [...stored, ...unstored].sort((a, b) => b.at - a.at).slice(0, count);
  }
}
