import { withoutCodes } from '../one-time-codes.ts';
import type { Stores } from '../stores.ts';
import type { Chat, Reply } from '../types.ts';
import { compose } from '../wording/compose.ts';

export interface Progress {
  /** The model's words so far. May be empty. */
  readonly words: string;
  /** Follows the words while the turn runs. */
  readonly working: string;
  /** Stands in for the words afterwards, if there are none. It must be true however the turn ends. */
  readonly ended: string;
}

interface Row {
  external_id: string;
  sent_at: number | null;
  ended_text: string;
}

type Queue = (chat: Chat, requestId: number, columns: Readonly<Record<string, string | number>>) => void;

/** A turn's one message about its progress. Only the newest wording waits to be sent. */
export class ProgressMessages {
  constructor(
    private readonly parts: Stores,
    private readonly queue: Queue,
  ) {}

  /** Stores the message or an edit of it, where the channel can edit. The outbox's `flush` sends it. */
  show(requestId: number, progress: Progress): void {
    const { db, history, channels } = this.parts;
    const chat = this.#chatOf(requestId);
    const channel = chat && channels.get(chat.channel);
    if (!chat || !channel?.editing || history.get(requestId)?.scheduled) return;
    const text = this.#word(chat, { text: progress.words, byModel: true, announcements: [progress.working] });
    db.transaction(() => {
      const row = this.#find(requestId);
      const id = row?.external_id ?? channel.newMessageId();
      const sentAt = row?.sent_at ?? null;
      const sql = 'INSERT OR REPLACE INTO progress_messages VALUES (?, ?, ?, ?)';
      db.run(sql, requestId, id, sentAt, this.#wordEnded(chat, progress));
      db.run('DELETE FROM outbox WHERE edits = ?1 OR (external_id = ?1 AND ?2 IS NULL)', id, sentAt);
      this.queue(chat, requestId, { text, ...(sentAt ? { edits: id, edits_sent_at: sentAt } : { external_id: id }) });
    });
  }

  hasArrived(requestId: number): boolean {
    const sql = `SELECT 1 FROM progress_messages p WHERE request_id = ? AND sent_at IS NOT NULL
      AND NOT EXISTS (SELECT 1 FROM outbox WHERE external_id = p.external_id)`;
    return this.parts.db.get(sql, requestId) !== undefined;
  }

  /** Skips a message that has not gone out, and takes "working" off one that may have. `last` brings it up to date. */
  end(requestId: number, last?: Progress): void {
    const { db, history } = this.parts;
    const row = this.#find(requestId);
    const chat = row && this.#chatOf(requestId);
    if (!row || !chat) return;
    db.transaction(() => {
      db.run('DELETE FROM progress_messages WHERE request_id = ?', requestId);
      db.run('DELETE FROM outbox WHERE ? IN (edits, external_id)', row.external_id);
      if (row.sent_at === null) return;
      const text = last ? this.#wordEnded(chat, last) : row.ended_text;
      if (last?.words) history.addOwn(chat, row.external_id, { text: this.#remembered(chat, last), byModel: true });
      this.queue(chat, requestId, { text, edits: row.external_id, edits_sent_at: row.sent_at, is_last_edit: 1 });
    });
  }

  endAll(): void {
    for (const { id } of this.parts.db.all<{ id: number }>('SELECT request_id AS id FROM progress_messages'))
      this.end(id);
  }

  #find(requestId: number): Row | undefined {
    return this.parts.db.get<Row>('SELECT * FROM progress_messages WHERE request_id = ?', requestId);
  }

  #chatOf(requestId: number): Chat | undefined {
    const request = this.parts.history.get(requestId);
    return request && this.parts.chats.get(request.chatId);
  }

  #wordEnded(chat: Chat, { words, ended }: Progress): string {
    return this.#word(chat, { text: words || ended, byModel: words !== '' });
  }

  #word(chat: Chat, reply: Reply): string {
    return withoutCodes(compose(reply, this.parts.settings, this.parts.rules.languageOf(chat)).parts.join('\n\n'));
  }

  #remembered(chat: Chat, { words }: Progress): string {
    const { settings, rules } = this.parts;
    return withoutCodes(compose({ text: words, byModel: true }, settings, rules.languageOf(chat)).remembered);
  }
}
