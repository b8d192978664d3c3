import type { Database } from '../../base/store/database.ts';
import type { Actor } from '../../chat/types.ts';

export const MAX_REMINDERS_PER_CHAT = 100;

/** How a reminder repeats. It is stored as JSON. */
export type Pattern = ClockPattern | Interval;

/** Counted from the first time, so that a late one does not shift the rest. */
interface Interval {
  readonly first: number;
  readonly everyMs: number;
}

/** A time on the clock, on the days that fit. */
export interface ClockPattern {
  readonly zone: string;
  readonly hour: number;
  readonly minute: number;
  /** 1 is Monday. */
  readonly weekdays?: readonly number[] | undefined;
  readonly month?: number | undefined;
  readonly day?: number | undefined;
}

export interface Reminder {
  readonly id: number;
  readonly chatId: number;
  readonly personId: number;
  /** `prompt`: the text is a request for the AI. */
  readonly kind: 'text' | 'prompt';
  readonly text: string;
  readonly dueAt: number;
  readonly zone: string;
  /** Undefined: only once. */
  readonly pattern: Pattern | undefined;
}

export class Reminders {
  constructor(private readonly db: Database) {}

  /** The destination is always the chat in which it was asked for. */
  add({ person, chat }: Actor, plan: Omit<Reminder, 'id' | 'chatId' | 'personId'>): Reminder {
    const { kind, text, dueAt, zone, pattern } = plan;
    const sql =
      'INSERT INTO reminders (chat_id, person_id, kind, text, due_at, zone, pattern) VALUES (?, ?, ?, ?, ?, ?, ?)';
    const id = this.db.insert(
      sql,
      chat.id,
      person.id,
      kind,
      text,
      dueAt,
      zone,
      pattern ? JSON.stringify(pattern) : null,
    );
    return { ...plan, id, chatId: chat.id, personId: person.id };
  }

  inChat(chatId: number): Reminder[] {
    return this.#select('chat_id = ?', chatId);
  }

  due(now: number): Reminder[] {
    return this.#select('due_at <= ?', now);
  }

  /** Moves it to its next time, or removes it. False if it is gone already. */
  advance(id: number, next: number | undefined): boolean {
    if (next === undefined) return this.db.run('DELETE FROM reminders WHERE id = ?', id) > 0;
    return this.db.run('UPDATE reminders SET due_at = ? WHERE id = ?', next, id) > 0;
  }

  #select(condition: string, value: number): Reminder[] {
    const sql = `SELECT id, chat_id AS chatId, person_id AS personId, kind, text, due_at AS dueAt, zone, pattern
      FROM reminders WHERE ${condition} ORDER BY due_at`;
    return this.db
      .all<Omit<Reminder, 'pattern'> & { pattern: string | null }>(sql, value)
      .map((row) => ({ ...row, pattern: row.pattern ? JSON.parse(row.pattern) : undefined }));
  }
}
