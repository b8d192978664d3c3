import { formsOf } from '../base/config/phone.ts';
import type { Database } from '../base/store/database.ts';
import { mergeRows } from '../base/store/merge.ts';
import type { ChannelName, Identity } from './channel.ts';
import type { Person } from './types.ts';

/** The address of the stand-in author of a group's imported memories and reminders, since the files name none. */
export const EARLIER_BOT = 'earlier-bot';

const MAX_NAME_LENGTH = 60;

interface PersonRow {
  id: number;
  channel: ChannelName;
  name: string | null;
  phone: string | null;
  holds: number | null;
}

/** Who is who. Two records become one as soon as a channel shows that their addresses belong together. */
export class People {
  constructor(private readonly db: Database) {}

  resolve(channel: ChannelName, identity: Identity): Person {
    if (identity.account) this.#takeOverAddresses(channel, identity.account, identity.addresses);
    const known = identity.addresses.map((address) => this.#idAt(channel, address));
    const [oldest, ...twins] = [...new Set(known.filter((id) => id !== undefined))].sort((a, b) => a - b);
    const id = oldest ?? this.db.insert('INSERT INTO people (channel) VALUES (?)', channel);
    for (const twin of twins) this.#merge(id, twin);
    for (const address of identity.addresses.filter((_, index) => known[index] === undefined)) {
      this.db.run('INSERT OR IGNORE INTO addresses VALUES (?, ?, ?)', channel, address, id);
    }
    if (identity.account)
      this.db.run('UPDATE people SET account = ? WHERE id = ? AND account IS NULL', identity.account, id);
    const stored = this.get(id);
    const name = cleanName(identity.name) ?? stored.name;
    const phone = identity.phone ?? stored.phone;
    if (name !== stored.name || phone !== stored.phone) {
      this.db.run('UPDATE people SET name = ?, phone = ? WHERE id = ?', name ?? null, phone ?? null, id);
    }
    return { ...stored, name, phone };
  }

  /** Like `resolve`, but makes no record of someone whom the bot has never met. */
  recognise(channel: ChannelName, identity: Identity): Person | undefined {
    const isKnown = identity.addresses.some((address) => this.#idAt(channel, address) !== undefined);
    return isKnown ? this.resolve(channel, identity) : undefined;
  }

  get(id: number): Person {
    const person = this.find(id);
    if (!person) throw new Error(`No person ${id}`);
    return person;
  }

  find(id: number): Person | undefined {
    const sql = 'SELECT id, channel, name, phone, holds FROM people LEFT JOIN claims ON person_id = id WHERE id = ?';
    const row = this.db.get<PersonRow>(sql, id);
    return (
      row && {
        id,
        channel: row.channel,
        name: row.name ?? undefined,
        phone: row.phone ?? undefined,
        hasClaimed: row.holds ? true : undefined,
      }
    );
  }

  withPhone(phone: string): Person[] {
    return formsOf(phone)
      .flatMap((form) => this.db.all<{ id: number }>('SELECT id FROM people WHERE phone = ?', form))
      .map(({ id }) => this.get(id));
  }

  addressesOf(person: Person): string[] {
    return this.db
      .all<{ address: string }>('SELECT address FROM addresses WHERE person_id = ?', person.id)
      .map((row) => row.address);
  }

  /** A number that has passed to another account brings nothing of its last holder along. */
  #takeOverAddresses(channel: ChannelName, account: string, addresses: readonly string[]): void {
    for (const address of addresses) {
      const holder = this.#idAt(channel, address);
      if (holder === undefined || !this.db.get('SELECT 1 FROM people WHERE id = ? AND account != ?', holder, account))
        continue;
      this.db.run('UPDATE people SET phone = NULL WHERE id = ?', holder);
      this.db.run(
        'UPDATE chats SET address = (SELECT account FROM people WHERE id = person_id) WHERE person_id = ?',
        holder,
      );
      this.db.run('DELETE FROM addresses WHERE channel = ? AND address = ?', channel, address);
    }
  }

  #idAt(channel: ChannelName, address: string): number | undefined {
    const sql = 'SELECT person_id AS id FROM addresses WHERE channel = ? AND address = ?';
    return this.db.get<{ id: number }>(sql, channel, address)?.id;
  }

  #merge(keep: number, drop: number): void {
    const [keptChat, droppedChat] = [keep, drop].map(
      (id) => this.db.get<{ id: number }>('SELECT id FROM chats WHERE person_id = ?', id)?.id,
    );
    if (keptChat && droppedChat) mergeRows(this.db, 'chats', keptChat, droppedChat);
    const { name = null, phone = null } = this.get(drop);
    this.db.run(
      'UPDATE people SET name = coalesce(name, ?), phone = coalesce(phone, ?) WHERE id = ?',
      name,
      phone,
      keep,
    );
    mergeRows(this.db, 'people', keep, drop);
  }
}

/** A name that is safe on one line of a reply, a prompt or the console. */
export function cleanName(name: string | undefined): string | undefined {
  const oneLine = name?.slice(0, 4 * MAX_NAME_LENGTH).replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ');
  return [...(oneLine ?? '').trim()].slice(0, MAX_NAME_LENGTH).join('') || undefined;
}
