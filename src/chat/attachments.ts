import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';
import type { Database } from '../store/database.ts';
import type { AttachmentKind, IncomingAttachment } from './channel.ts';
import type { Attachment } from './types.ts';

interface AttachmentRow {
  id: number;
  kind: AttachmentKind;
  mime: string;
  name: string | null;
}

/** Files that people sent. They are stored under names of our own, never under the sender's. */
export class Attachments {
  constructor(
    private readonly db: Database,
    private readonly home: Home,
  ) {}

  add(messageId: number, { kind, mime, name, content }: IncomingAttachment, quoted: boolean): void {
    const isSource = typeof content === 'string';
    this.db.run(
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
    const sql = 'SELECT id, kind, mime, name FROM attachments WHERE message_id = ? AND quoted = ?';
    const row = this.db.get<AttachmentRow>(sql, messageId, Number(quoted));
    return row && { ...row, name: row.name ?? undefined };
  }

  #save(bytes: Buffer): string {
    const file = randomUUID();
    writeFileSync(join(this.home.media, file), bytes, { mode: 0o600 });
    return file;
  }
}
