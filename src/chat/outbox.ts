import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { maskSecrets } from '../config/secrets.ts';
import type { Phrase } from '../i18n/phrase.ts';
import type { DiskBudget } from '../store/disk-budget.ts';
import type { OutgoingFile } from './channel.ts';
import { Courier, type CourierParts } from './courier.ts';
import type { History } from './history.ts';
import type { Chat, Reply } from './types.ts';

export interface OutboxParts extends CourierParts {
  readonly budget: DiskBudget;
  readonly history: History;
}

/** The one way out. A message is stored with its id before it is sent, so neither a crash nor a resend doubles it. */
export class Outbox {
  readonly #courier: Courier;

  constructor(private readonly parts: OutboxParts) {
    this.#courier = new Courier(parts);
  }

  /** Stores the text, in the caller's transaction if there is one. `flush` sends it. */
  addText(chat: Chat, { text, byModel }: Reply, requestId?: number): void {
    const { db, history, settings } = this.parts;
    const id = this.#newId(chat);
    const safe = maskSecrets(text, settings);
    history.addOwn(chat, id, { text: safe, byModel });
    const sql = 'INSERT INTO outbox (chat_id, external_id, request_id, text, queued_at) VALUES (?, ?, ?, ?, ?)';
    db.run(sql, chat.id, id, requestId ?? null, safe, Date.now());
  }

  /** Tells a chat something that nobody asked for. */
  notify(chatId: number, notice: Phrase): void {
    const { chats, settings } = this.parts;
    this.addText(chats.get(chatId), { text: notice[settings.BOT_LANGUAGE], byModel: false });
    void this.flush(chatId);
  }

  async addFile(chat: Chat, { name, mime, bytes }: OutgoingFile, requestId?: number): Promise<void> {
    await this.parts.budget.take(bytes.length);
    const file = randomUUID();
    await writeFile(join(this.parts.home.generated, file), bytes, { mode: 0o600 });
    this.parts.db.run(
      'INSERT INTO outbox (chat_id, external_id, request_id, file, file_name, file_mime, queued_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
      chat.id,
      this.#newId(chat),
      requestId ?? null,
      file,
      name,
      mime,
      Date.now(),
    );
  }

  /** Sends what the chat has waiting, as far as its channel is online. Never rejects. */
  flush(chatId: number): Promise<void> {
    return this.#courier.flush(chatId);
  }

  flushAll(): void {
    this.#courier.wake();
    for (const { id } of this.parts.db.all<{ id: number }>('SELECT DISTINCT chat_id AS id FROM outbox'))
      void this.flush(id);
  }

  /** What is not sent yet stays stored for the next start. */
  close(): Promise<void> {
    return this.#courier.close();
  }

  #newId(chat: Chat): string {
    return this.parts.channels.get(chat.channel)?.newMessageId() ?? randomUUID();
  }
}
