import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../config/home.ts';
import { maskSecrets } from '../config/secrets.ts';
import type { Settings } from '../config/settings.ts';
import { chatPhrases } from '../i18n/chat.ts';
import type { Phrase } from '../i18n/phrase.ts';
import { Lanes } from '../lanes.ts';
import type { Log } from '../log.ts';
import type { Database } from '../store/database.ts';
import type { DiskBudget } from '../store/disk-budget.ts';
import type { Channel, ChannelName, OutgoingFile, OutgoingMessage } from './channel.ts';
import type { Chats } from './chats.ts';
import type { History } from './history.ts';
import type { Chat, Reply } from './types.ts';

const RETRY_DELAYS_MS = [1_000, 5_000, 20_000];

interface OutboxRow {
  id: number;
  external_id: string;
  text: string | null;
  file: string | null;
  file_name: string;
  file_mime: string;
  request_id: string | null;
  request_handle: string | null;
  request_text: string;
}

export interface OutboxParts {
  readonly db: Database;
  readonly home: Home;
  readonly settings: Settings;
  readonly log: Log;
  readonly budget: DiskBudget;
  readonly chats: Chats;
  readonly history: History;
  readonly channels: ReadonlyMap<ChannelName, Channel>;
}

/** The one way out. A message is stored with its id before it is sent, so neither a crash nor a resend doubles it. */
export class Outbox {
  readonly #lanes = new Lanes();
  readonly #closing = new AbortController();

  constructor(private readonly parts: OutboxParts) {}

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
    return this.#lanes
      .add(String(chatId), () => this.#drain(chatId))
      .catch((error: unknown) => {
        if (!this.#closing.signal.aborted) this.parts.log.error(chatPhrases.sendFailed, error);
      });
  }

  flushAll(): void {
    for (const { id } of this.parts.db.all<{ id: number }>('SELECT DISTINCT chat_id AS id FROM outbox'))
      void this.flush(id);
  }

  /** What is not sent yet stays stored for the next start. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.#lanes.idle();
  }

  #newId(chat: Chat): string {
    return this.parts.channels.get(chat.channel)?.newMessageId() ?? randomUUID();
  }

  async #drain(chatId: number): Promise<void> {
    const { db, log, chats, channels } = this.parts;
    const chat = chats.get(chatId);
    const channel = channels.get(chat.channel);
    let failures = 0;
    for (let row = this.#next(chatId); row && channel?.isOnline; row = this.#next(chatId)) {
      try {
        await channel.send(await this.#toMessage(chat, row));
      } catch (error) {
        if (!channel.isOnline) return;
        const delay = RETRY_DELAYS_MS[failures++];
        if (delay !== undefined) {
          await sleep(delay, undefined, { signal: this.#closing.signal });
          continue;
        }
        log.error(chatPhrases.sendFailed, error);
      }
      db.run('DELETE FROM outbox WHERE id = ?', row.id);
      failures = 0;
    }
  }

  #next(chatId: number): OutboxRow | undefined {
    return this.parts.db.get<OutboxRow>(
      `SELECT o.id, o.external_id, o.text, o.file, o.file_name, o.file_mime,
              m.external_id AS request_id, m.handle AS request_handle, m.text AS request_text
       FROM outbox o LEFT JOIN messages m ON m.id = o.request_id WHERE o.chat_id = ? ORDER BY o.id LIMIT 1`,
      chatId,
    );
  }

  async #toMessage(chat: Chat, row: OutboxRow): Promise<OutgoingMessage> {
    const content = row.file
      ? {
          file: {
            name: row.file_name,
            mime: row.file_mime,
            bytes: await readFile(join(this.parts.home.generated, row.file)),
          },
        }
      : { text: row.text ?? '' };
    const request = row.request_id
      ? { id: row.request_id, handle: row.request_handle ?? undefined, text: row.request_text }
      : undefined;
    return { id: row.external_id, chat, content, request };
  }
}
