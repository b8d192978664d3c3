import type { Phrase } from '../base/phrase.ts';
import type { Database } from '../base/store/database.ts';
import type { ChannelName } from './channel.ts';
import { Chats } from './chats.ts';
import type { Eraser } from './eraser.ts';
import { People } from './people.ts';

/** What becomes of each table's rows, by its name. A string in place of an answer says why nothing is done. */
export type Tables = Readonly<Record<string, Table>>;

interface Table {
  /** `person` is `/forget me` and `chat` is `/reset`. A restore repeats those that came after its snapshot. */
  readonly forget: string | Record<Subject, string | Forget>;
  readonly restore:
    | string
    | {
        /** Brings the snapshot's copy up to date, and drops what it still meant to do. */
        settle?(db: Database, now: number): unknown;
        /** Repeats in the copy what a restore must not undo. The database that it replaces is attached as `present`. */
        carry?(restoring: Restoring): unknown;
      };
}

export type Subject = 'person' | 'chat';
type Forget = (erasure: Erasure) => unknown;

export interface Erasure {
  readonly db: Database;
  readonly eraser: Eraser;
  /** The person's or the chat's. */
  readonly id: number;
  readonly at: number;
  /** Later messages stay. */
  readonly lastMessageId: number;
  readonly signal?: AbortSignal;
  /** Adds a line to the command's reply. */
  tell(line: Phrase): void;
}

export interface Restoring {
  readonly db: Database;
  readonly eraser: Eraser;
  forget(subject: Subject, id: number, at: number): Promise<void>;
}

export async function forget(tables: Tables, subject: Subject, erasure: Erasure): Promise<void> {
  for (const table of Object.values(tables)) {
    const answer = typeof table.forget === 'string' ? table.forget : table.forget[subject];
    if (typeof answer !== 'string') await answer(erasure);
  }
}

// Ids are given out anew after a restore, so `carry` matches people and chats by address, with the three below.

/** The ids that a chat has in the snapshot and in the present. A private chat's address may have changed. */
export const SAME_CHATS = `
  SELECT c.id, p.id AS present_id FROM main.chats c JOIN present.chats p USING (channel, address)
  WHERE c.person_id IS NULL AND p.person_id IS NULL
  UNION
  SELECT c.id, p.id FROM main.addresses a JOIN present.addresses b USING (channel, address)
  JOIN main.chats c ON c.person_id = a.person_id JOIN present.chats p ON p.person_id = b.person_id`;

interface PersonRow {
  channel: ChannelName;
  account: string | null;
  name: string | null;
  phone: string | null;
  /** JSON. */
  addresses: string;
}

/** The rows of one of the present's tables, each with its person's id in the snapshot, who is added if need be. */
export function peopleIn<Row>(db: Database, table: string): (Row & { id: number })[] {
  const people = new People(db);
  const sql = `SELECT t.*, p.channel, account, name, phone, json_group_array(address) AS addresses FROM present.${table} t
    JOIN present.people p ON p.id = t.person_id JOIN present.addresses a ON a.person_id = p.id GROUP BY p.id`;
  return db.all<Row & PersonRow>(sql).map((row) => {
    const { id } = people.resolve(row.channel, {
      addresses: JSON.parse(row.addresses),
      account: row.account ?? undefined,
      name: row.name ?? undefined,
      phone: row.phone ?? undefined,
    });
    return { ...row, id };
  });
}

/** Some of the present's groups, as the snapshot's. Those that it lacks are added. */
export function groupsWhere(db: Database, condition: string): { id: number }[] {
  const chats = new Chats(db);
  const sql = `SELECT channel, address, name FROM present.chats WHERE person_id IS NULL AND ${condition}`;
  return db
    .all<{ channel: ChannelName; address: string; name: string | null }>(sql)
    .map(({ channel, address, name }) => chats.group(channel, { address, name: name ?? undefined }));
}
