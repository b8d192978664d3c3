import { randomUUID } from 'node:crypto';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../base/errors.ts';
import { Lanes } from '../base/lanes.ts';
import type { BaseParts } from '../base/parts.ts';
import type { AttachmentKind, Channel, ChannelName, IncomingAttachment } from './channel.ts';
import { chatPhrases } from './phrases/chat.ts';
import type { Attachment, Chat } from './types.ts';

/** A file is held in memory whole, on servers with 512 MB. */
const MAX_DOWNLOAD_BYTES = 32 * 1024 * 1024;
const DAY_MS = 86_400_000;

interface AttachmentRow {
  id: number;
  kind: AttachmentKind;
  mime: string;
  name: string | null;
}

const SELECT = 'SELECT a.id, kind, mime, name FROM attachments a JOIN messages m ON m.id = a.message_id';

/** Files that people sent. They are stored under names of our own, never under the sender's. */
export class Attachments {
  readonly #reads = new Lanes();

  constructor(
    private readonly parts: BaseParts,
    private readonly channels: ReadonlyMap<ChannelName, Channel>,
  ) {}

  add(messageId: number, { kind, mime, name, content }: IncomingAttachment, quoted: boolean): void {
    const isSource = typeof content === 'string';
    // Bytes that arrive whole are already in memory, and come from the operator. They only make room for themselves.
    if (!isSource) void this.parts.diskBudget.tryTake(content.length);
    this.parts.db.run(
      'INSERT INTO attachments (message_id, quoted, kind, mime, name, source, file) VALUES (?, ?, ?, ?, ?, ?, ?)',
      messageId,
      Number(quoted),
      kind,
      mime,
      name ?? null,
      isSource ? content : null,
      isSource ? null : this.#save(content),
    );
  }

  of(messageId: number, quoted: boolean): Attachment | undefined {
    return this.#one(`${SELECT} WHERE m.id = ? AND quoted = ?`, messageId, Number(quoted));
  }

  sentWith(chat: Chat, externalId: string): Attachment | undefined {
    return this.#one(`${SELECT} WHERE m.chat_id = ? AND m.external_id = ? AND quoted = 0`, chat.id, externalId);
  }

  /** What the quoted message really carried, if we have it. The copy in a quote is the quoter's to forge. */
  originalOf({ id }: Attachment): Attachment | undefined {
    return this.#one(
      `${SELECT} WHERE quoted = 0 AND (m.chat_id, m.external_id) = (
         SELECT quoter.chat_id, q.external_id FROM attachments copy JOIN quotes q USING (message_id)
         JOIN messages quoter ON quoter.id = q.message_id WHERE copy.id = ? AND copy.quoted = 1)`,
      id,
    );
  }

  transcriptOf({ id }: Attachment): string | undefined {
    const sql = 'SELECT transcript FROM attachments WHERE id = ?';
    return this.parts.db.get<{ transcript: string | null }>(sql, id)?.transcript ?? undefined;
  }

  /** Says whose it is. Undefined if it has a transcript already, or is erased. */
  setTranscript({ id }: Attachment, words: string): { messageId: number; quoted: number } | undefined {
    const sql =
      'UPDATE attachments SET transcript = ? WHERE id = ? AND transcript IS NULL RETURNING message_id AS messageId, quoted';
    return this.parts.db.get(sql, words, id);
  }

  remove(messageId: number, quoted: boolean): void {
    const { db, home, diskBudget } = this.parts;
    const sql = 'DELETE FROM attachments WHERE message_id = ? AND quoted = ? RETURNING file';
    const file = db.get<{ file: string | null }>(sql, messageId, Number(quoted))?.file;
    if (!file) return;
    const path = join(home.media, file);
    diskBudget.give(statSync(path, { throwIfNoEntry: false })?.size ?? 0);
    rmSync(path, { force: true });
  }

  /** By id, and only if it was sent in this chat. */
  find(chat: Chat, id: number): Attachment | undefined {
    return this.#one(`${SELECT} WHERE m.chat_id = ? AND a.id = ?`, chat.id, id);
  }

  /** The newest photo or document among the chat's last `messages` messages. */
  latestFile(chat: Chat, messages: number): Attachment | undefined {
    const recent = 'SELECT id FROM messages WHERE chat_id = ? ORDER BY id DESC LIMIT ?';
    return this.#one(
      `${SELECT} WHERE m.id IN (${recent}) AND kind IN ('image', 'document') ORDER BY m.id DESC LIMIT 1`,
      chat.id,
      messages,
    );
  }

  /** The file's bytes, fetched from the channel if we do not have them. Throws a `Refusal` when it is gone. */
  read(chat: Chat, { id }: Attachment, maxBytes = MAX_DOWNLOAD_BYTES): Promise<Buffer> {
    // One reader at a time, so that the second finds the first one's file.
    return this.#reads.add(String(id), () => this.#read(chat, id, maxBytes));
  }

  async #read(chat: Chat, id: number, maxBytes: number): Promise<Buffer> {
    const { db, home, settings, diskBudget } = this.parts;
    const row = db.get<{ source: string | null; file: string | null; sent_at: number }>(
      'SELECT source, file, sent_at FROM attachments a JOIN messages m ON m.id = a.message_id WHERE m.chat_id = ? AND a.id = ?',
      chat.id,
      id,
    );
    const kept = row?.file && (await readFile(join(home.media, row.file)).catch(() => undefined));
    if (kept) return kept;
    const channel = this.channels.get(chat.channel);
    if (!row?.source || !channel || row.sent_at < Date.now() - settings.MEDIA_RETENTION_DAYS * DAY_MS) {
      throw new Refusal(chatPhrases.fileExpired);
    }
    const bytes = await channel.download(row.source, maxBytes);
    const fits = await diskBudget.tryTake(bytes.length);
    if (!this.find(chat, id)) {
      // Its message was erased during the download.
      if (fits) diskBudget.give(bytes.length);
      throw new Refusal(chatPhrases.fileExpired);
    }
    if (fits) db.run('UPDATE attachments SET file = ? WHERE id = ?', this.#save(bytes), id);
    return bytes;
  }

  #one(sql: string, ...values: (number | string)[]): Attachment | undefined {
    const row = this.parts.db.get<AttachmentRow>(sql, ...values);
    return row && { ...row, name: row.name ?? undefined };
  }

  #save(bytes: Buffer): string {
    const file = randomUUID();
    writeFileSync(join(this.parts.home.media, file), bytes, { mode: 0o600 });
    return file;
  }
}
