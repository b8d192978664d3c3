import type { Actor } from '../chat/types.ts';
import type { Database } from '../store/database.ts';

const MAX_DETAIL_LENGTH = 300;

/** Who was refused what, and who did something that others may ask about. */
export class AuditLog {
  constructor(private readonly db: Database) {}

  record({ person, chat }: Actor, action: string, outcome: 'done' | 'denied', detail: string): void {
    const sql = 'INSERT INTO audit (at, person_id, chat_id, action, outcome, detail) VALUES (?, ?, ?, ?, ?, ?)';
    this.db.run(sql, Date.now(), person.id, chat.id, action, outcome, detail.slice(0, MAX_DETAIL_LENGTH));
  }
}
