import { OperatorError } from '../../base/errors.ts';
import type { Database } from '../../base/store/database.ts';
import { BEFORE_ALL } from '../../chat/history.ts';
import type { Chat, Person } from '../../chat/types.ts';
import type { Job } from './job.ts';
import { importPhrases as phrases } from './phrases.ts';

const IDS_PER_SECOND = 2 ** 20;
/** A message's row, its index entries and its fingerprint, beside its text. */
const ROW_BYTES = 300;

export interface OldMessage {
  readonly chat: Chat;
  readonly key: string;
  /** Undefined: the bot. */
  readonly sender: Person | undefined;
  readonly byModel: boolean;
  readonly sentAt: number;
  readonly text: string;
}

/**
 * Stores a message as context, which is never answered or sent. Chats are ordered by id, so its id is below zero,
 * before every live message, and grows with `position`, so that two files of one person interleave.
 */
export function addOldMessage(db: Database, message: OldMessage, position = message.sentAt): number {
  const { chat, key, sender, byModel, sentAt, text } = message;
  const first = BEFORE_ALL + 1 + Math.floor(position / 1000) * IDS_PER_SECOND;
  const sql = 'SELECT max(id) + 1 AS id FROM messages WHERE id >= ? AND id < ?';
  const id = db.get<{ id: number | null }>(sql, first, first + IDS_PER_SECOND)?.id ?? first;
  db.run(
    "INSERT INTO messages (id, chat_id, external_id, sender_id, sent_at, text, by_model, state) VALUES (?, ?, ?, ?, ?, ?, ?, 'context')",
    id,
    chat.id,
    key,
    sender?.id ?? null,
    sentAt,
    text,
    Number(byModel),
  );
  return id;
}

export async function bookRoom(
  { parts: { diskBudget } }: Job,
  entries: readonly { readonly text: string }[],
): Promise<void> {
  const bytes = entries.reduce((sum, { text }) => sum + ROW_BYTES + 2 * text.length, 0);
  if (!(await diskBudget.tryTake(bytes))) throw new OperatorError(phrases.causes.noRoom);
}
