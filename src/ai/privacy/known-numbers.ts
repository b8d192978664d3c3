import type { Roster } from '../../chat/channel.ts';
import { ownerPhones } from '../../chat/owners.ts';
import type { Stores } from '../../chat/stores.ts';
import type { Chat } from '../../chat/types.ts';

/** Whether these digits are someone's phone number or WhatsApp id. */
export type IsKnown = (digits: string) => boolean;

/** The numbers of everyone whom the bot has met. They are kept in memory, since each run of digits is tried many ways. */
export class KnownNumbers {
  #stored = { count: -1, numbers: new Set<string>() };

  constructor(private readonly parts: Stores) {}

  /** Includes those who have never written, if they are in this group or share one with this person. */
  async in(chat: Chat): Promise<IsKnown> {
    const neighbours = (await this.#rosters(chat).catch(() => [])).flatMap(({ members }) => members);
    const owners = ownerPhones(this.parts.settings);
    const present = spellings([chat.address, ...owners, ...neighbours.flatMap(({ addresses }) => addresses)]);
    const stored = this.#load();
    return (digits) => stored.has(digits) || present.has(digits);
  }

  async #rosters({ channel, kind, address }: Chat): Promise<Roster[]> {
    const directory = this.parts.channels.get(channel)?.directory;
    if (!directory) return [];
    if (kind === 'group') return [await directory.roster(address)];
    return (await directory.rosters()).filter(({ members }) =>
      members.some(({ addresses }) => addresses.includes(address)),
    );
  }

  #load(): Set<string> {
    const { db } = this.parts;
    const count = db.get<{ count: number }>('SELECT count(*) AS count FROM addresses')?.count ?? 0;
    if (count !== this.#stored.count) {
      this.#stored = {
        count,
        numbers: spellings(db.all<{ address: string }>('SELECT address FROM addresses').map(({ address }) => address)),
      };
    }
    return this.#stored.numbers;
  }
}

/** People often leave out the country code, which has one to three digits. */
function spellings(addresses: readonly string[]): Set<string> {
  const numbers = addresses.flatMap((address) => address.match(/\d{6,}/g) ?? []);
  return new Set(
    numbers.flatMap((digits) => [
      digits,
      ...[1, 2, 3].map((code) => digits.slice(code)).filter((rest) => rest.length >= 9),
    ]),
  );
}
