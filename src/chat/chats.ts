import type { Database } from '../store/database.ts';
import type { ChannelName, IncomingMessage } from './channel.ts';
import { cleanName } from './people.ts';
import type { Chat, Person } from './types.ts';

interface ChatRow {
  id: number;
  channel: ChannelName;
  address: string;
  person_id: number | null;
  name: string | null;
}

export class Chats {
  constructor(private readonly db: Database) {}

  /** Finds or creates the chat in which `sender` wrote. */
  resolve(sender: Person, chat: IncomingMessage['chat']): Chat {
    const { channel } = sender;
    const isPrivate = chat.kind === 'private';
    const row = isPrivate
      ? this.db.get<ChatRow>('SELECT * FROM chats WHERE person_id = ?', sender.id)
      : this.db.get<ChatRow>(
          'SELECT * FROM chats WHERE channel = ? AND address = ? AND person_id IS NULL',
          channel,
          chat.address,
        );
    const name = cleanName(chat.name) ?? row?.name ?? null;
    const id =
      row?.id ??
      this.db.insert(
        'INSERT INTO chats (channel, address, person_id, name) VALUES (?, ?, ?, ?)',
        channel,
        chat.address,
        isPrivate ? sender.id : null,
        name,
      );
    if (row && (row.name !== name || row.address !== chat.address)) {
      this.db.run('UPDATE chats SET address = ?, name = ? WHERE id = ?', chat.address, name, id);
    }
    return { id, channel, kind: chat.kind, address: chat.address, name: name ?? undefined };
  }

  get(id: number): Chat {
    const row = this.db.get<ChatRow>('SELECT * FROM chats WHERE id = ?', id);
    if (!row) throw new Error(`No chat ${id}`);
    const kind = row.person_id === null ? 'group' : 'private';
    return { id, channel: row.channel, kind, address: row.address, name: row.name ?? undefined };
  }
}
