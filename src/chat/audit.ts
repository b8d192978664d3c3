import type { Phrase } from '../base/phrase.ts';
import type { Database } from '../base/store/database.ts';
import { type Listing, type ListQuery, listRows } from '../base/store/listing.ts';
import { clip } from '../base/text.ts';
import type { Actor } from './types.ts';

const MAX_DETAIL_LENGTH = 300;
/** Of each outcome, so that a flood of denials cannot push out what was done. */
export const AUDIT_KEPT = 5000;

/** `changed`: by the operator, outside any chat. */
type Outcome = 'done' | 'denied' | 'changed';
export type AuditFilter = Outcome | 'all';

/** None of it may hold a message's contents or a secret. */
interface Act {
  readonly action: string;
  readonly verb?: string | undefined;
  /** The name of what it was done to. */
  readonly subject?: string | undefined;
  readonly detail: Phrase;
}

export interface AuditRow {
  readonly at: number;
  readonly outcome: Outcome;
  /** The action and its verb, such as `workspace publish`. */
  readonly act: string;
  readonly title: string;
  readonly subject: string | null;
  readonly person: string | null;
  readonly groupName: string | null;
  readonly english: string;
  readonly indonesian: string;
}

/** Who was refused what, and who did something that others may ask about. */
export class AuditLog {
  constructor(private readonly db: Database) {}

  record(actor: Actor, outcome: 'done' | 'denied', act: Act): void {
    this.#add(actor, outcome, act);
  }

  recordChange(act: Act): void {
    this.#add(undefined, 'changed', act);
  }

  /** Newest first. `titles` puts acts into the reader's words, which a search then finds too. */
  list(query: ListQuery<AuditFilter>, titles: Readonly<Record<string, string>> = {}): Listing<AuditRow> {
    const act = "concat_ws(' ', action, verb)";
    const select = `SELECT a.id, at, outcome, ${act} AS act, subject, detail AS english,
        coalesce(json_extract(?, '$.' || json_quote(${act})), ${act}) AS title,
        coalesce(detail_indonesian, detail) AS indonesian, coalesce(p.name, '#' || p.id) AS person,
        iif(c.person_id IS NULL, coalesce(c.name, '#' || c.id), NULL) AS groupName
      FROM audit a LEFT JOIN people p ON p.id = a.person_id LEFT JOIN chats c ON c.id = a.chat_id
      WHERE ? IN ('all', outcome)`;
    const searched = ['act', 'title', 'subject', 'person', 'groupName', 'english', 'indonesian'];
    return listRows(
      this.db,
      { select, values: [JSON.stringify(titles), query.filter ?? 'all'], searched, where: '1', order: 'id DESC' },
      query,
    );
  }

  #add(actor: Actor | undefined, outcome: Outcome, { action, verb, subject, detail }: Act): void {
    // Through selects, because a person or a chat may have been merged into another during the turn.
    this.db.run(
      `INSERT INTO audit (at, person_id, chat_id, outcome, action, verb, subject, detail, detail_indonesian)
       VALUES (?, (SELECT id FROM people WHERE id = ?), (SELECT id FROM chats WHERE id = ?), ?, ?, ?, ?, ?, ?)`,
      Date.now(),
      actor?.person.id ?? null,
      actor?.chat.id ?? null,
      outcome,
      action,
      verb ?? null,
      subject ?? null,
      clip(detail.en, MAX_DETAIL_LENGTH),
      detail.id === detail.en ? null : clip(detail.id, MAX_DETAIL_LENGTH),
    );
    this.db.run(
      'DELETE FROM audit WHERE outcome = ?1 AND id <= (SELECT id FROM audit WHERE outcome = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)',
      outcome,
      AUDIT_KEPT,
    );
  }
}
