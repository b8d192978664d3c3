import type { Database } from '../store/database.ts';
import type { Attachments } from './attachments.ts';
import type { IncomingMessage } from './channel.ts';
import type { IgnoreReason } from './ignored.ts';
import type { People } from './people.ts';
import type { Chat, Message, Person, Reply } from './types.ts';

/** `waiting`, `running`, `done`: the course of a request. `context`: any other message. */
type MessageState = 'context' | 'waiting' | 'running' | 'done';

interface MessageRow {
  id: number;
  chat_id: number;
  sender_id: number | null;
  sent_at: number;
  text: string;
  by_model: number;
}

const COLUMNS = 'id, chat_id, sender_id, sent_at, text, by_model';

/** Everything that was said, and the one writer of it. */
export class History {
  constructor(
    private readonly db: Database,
    private readonly people: People,
    private readonly attachments: Attachments,
  ) {}

  /** Returns the new message's id, or undefined when the chat already has this message. */
  add(chat: Chat, sender: Person, message: IncomingMessage, ignoredFor: IgnoreReason | undefined): number | undefined {
    const id = this.db.get<{ id: number }>(
      `INSERT INTO messages (chat_id, external_id, sender_id, sent_at, text, state, reason, handle) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO NOTHING RETURNING id`,
      chat.id,
      message.id,
      sender.id,
      message.sentAt,
      message.text,
      ignoredFor ? 'context' : 'waiting',
      ignoredFor ?? null,
      message.handle ?? null,
    )?.id;
    if (id === undefined) return undefined;
    for (const { token, identity } of message.mentions) {
      this.db.run(
        'INSERT OR IGNORE INTO mentions VALUES (?, ?, ?)',
        id,
        token,
        this.people.resolve(chat.channel, identity).id,
      );
    }
    const { quote, attachment } = message;
    if (attachment) this.attachments.add(id, attachment, false);
    if (quote) this.db.run('INSERT INTO quotes VALUES (?, ?, ?)', id, quote.id, quote.text);
    if (quote?.attachment) this.attachments.add(id, quote.attachment, true);
    return id;
  }

  addOwn(chat: Chat, externalId: string, { text, byModel }: Reply): void {
    const sql =
      "INSERT INTO messages (chat_id, external_id, sent_at, text, by_model, state) VALUES (?, ?, ?, ?, ?, 'context')";
    this.db.run(sql, chat.id, externalId, Date.now(), text, Number(byModel));
  }

  setState(id: number, state: MessageState): void {
    this.db.run('UPDATE messages SET state = ? WHERE id = ?', state, id);
  }

  ignore(id: number, reason: IgnoreReason): void {
    this.db.run("UPDATE messages SET state = 'context', reason = ? WHERE id = ?", reason, id);
  }

  get(id: number): Message | undefined {
    const row = this.db.get<MessageRow>(`SELECT ${COLUMNS} FROM messages WHERE id = ?`, id);
    return row && this.#hydrate(row);
  }

  /** The conversation that leads up to a request, oldest first, with the answers given while it waited. */
  before(request: Message, count: number): Message[] {
    return this.db
      .all<MessageRow>(
        `SELECT ${COLUMNS} FROM messages WHERE chat_id = ? AND (id < ? OR sender_id IS NULL)
         AND reason IS NOT 'blocked' ORDER BY id DESC LIMIT ?`,
        request.chatId,
        request.id,
        count,
      )
      .reverse()
      .map((row) => this.#hydrate(row));
  }

  /** Requests that an earlier process left without an answer. */
  unfinished(): { message: Message; started: boolean }[] {
    return this.db
      .all<MessageRow & { state: MessageState }>(
        `SELECT ${COLUMNS}, state FROM messages WHERE state IN ('waiting', 'running') ORDER BY id`,
      )
      .map((row) => ({ message: this.#hydrate(row), started: row.state === 'running' }));
  }

  #hydrate({ id, chat_id, sender_id, sent_at, text, by_model }: MessageRow): Message {
    const quote = this.db.get<{ text: string }>('SELECT text FROM quotes WHERE message_id = ?', id);
    const mentions = this.db.all<{ token: string; person_id: number }>(
      'SELECT token, person_id FROM mentions WHERE message_id = ?',
      id,
    );
    return {
      id,
      chatId: chat_id,
      sender: sender_id === null ? undefined : this.people.get(sender_id),
      byModel: by_model === 1,
      sentAt: sent_at,
      text,
      mentions: mentions.map(({ token, person_id }) => ({ token, person: this.people.get(person_id) })),
      attachment: this.attachments.of(id, false),
      quote: quote && { text: quote.text, attachment: this.attachments.of(id, true) },
    };
  }
}
