import type { Database } from '../base/store/database.ts';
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
    if (chat.kind === 'group') return this.group(sender.channel, chat);
    const row = this.db.get<ChatRow>('SELECT * FROM chats WHERE person_id = ?', sender.id);
    return this.#save(
      row,
      { channel: sender.channel, kind: 'private', address: chat.address, name: undefined },
      sender.id,
    );
  }

  /** Finds or creates a group. */
  group(channel: ChannelName, { address, name }: Pick<IncomingMessage['chat'], 'address' | 'name'>): Chat {
    const row = this.db.get<ChatRow>(
      'SELECT * FROM chats WHERE channel = ? AND address = ? AND person_id IS NULL',
      channel,
      address,
    );
    return this.#save(row, { channel, kind: 'group', address, name: cleanName(name) ?? row?.name ?? undefined }, null);
  }

  /** For when the bot speaks first. A chat that is in use keeps the address that it last wrote from. */
  privateWith(person: Person, address: string): Chat {
    const known = this.db.get<{ id: number }>('SELECT id FROM chats WHERE person_id = ?', person.id);
    return known ? this.get(known.id) : this.resolve(person, { kind: 'private', address });
  }

  /** Makes no record of a group that the bot has not met. */
  renameGroup(channel: ChannelName, address: string, name: string): void {
    this.db.run(
      'UPDATE chats SET name = ?1 WHERE channel = ?2 AND address = ?3 AND person_id IS NULL AND ?1 NOTNULL AND name IS NOT ?1',
      cleanName(name) ?? null,
      channel,
      address,
    );
  }

  get(id: number): Chat {
    const chat = this.find(id);
    if (!chat) throw new Error(`No chat ${id}`);
    return chat;
  }

  find(id: number): Chat | undefined {
    const row = this.db.get<ChatRow>('SELECT * FROM chats WHERE id = ?', id);
    if (!row) return undefined;
    const kind = row.person_id === null ? 'group' : 'private';
    return { id, channel: row.channel, kind, address: row.address, name: row.name ?? undefined };
  }

  /** Whose private chat it is. */
  personIdOf({ id }: Chat): number | undefined {
    return this.db.get<ChatRow>('SELECT * FROM chats WHERE id = ?', id)?.person_id ?? undefined;
  }

  #save(row: ChatRow | undefined, chat: Omit<Chat, 'id'>, personId: number | null): Chat {
    const { channel, address, name = null } = chat;
    const id =
      row?.id ??
      this.db.insert(
        'INSERT INTO chats (channel, address, person_id, name) VALUES (?, ?, ?, ?)',
        channel,
        address,
        personId,
        name,
      );
    if (row && (row.name !== name || row.address !== address))
      this.db.run('UPDATE chats SET address = ?, name = ? WHERE id = ?', address, name, id);
    return { ...chat, id };
  }
}
