import type { ChannelName } from './channel.ts';
import type { Stores } from './stores.ts';
import type { Chat } from './types.ts';

/** The groups that a bot without an owner answers in: those it was in when its number was first linked, or has served. */
export class EstablishedGroups {
  readonly #listing = new Map<ChannelName, Promise<void>>();

  constructor(private readonly parts: Stores) {}

  /** Rejects while the channel has not said which groups the number came with. */
  async has(group: Chat): Promise<boolean> {
    const { rules } = this.parts;
    if (rules.of(group).established === null) await this.noteLinked(group.channel);
    return rules.of(group).established === 1;
  }

  /** Asks once for each number, so that linking it again lets in nothing that strangers have added since. */
  async noteLinked(channel: ChannelName): Promise<void> {
    if (this.#isNoted(channel)) return;
    const listing = this.#listing.get(channel) ?? this.#list(channel).finally(() => this.#listing.delete(channel));
    this.#listing.set(channel, listing);
    await listing;
  }

  /** A list that the channel gives late would hold this group too. */
  noteAdded(channel: ChannelName, address: string): void {
    if (this.#isNoted(channel)) return;
    const { chats, rules } = this.parts;
    const group = chats.group(channel, { address });
    if (rules.of(group).established === null) rules.set(group, 'established', 0);
  }

  #isNoted(channel: ChannelName): boolean {
    const { db, channels } = this.parts;
    const account = channels.get(channel)?.directory?.ownAccount();
    if (!account) return false;
    if (db.get('SELECT 1 FROM linked_accounts WHERE channel = ? AND account = ?', channel, account)) return true;
    return db.run("UPDATE linked_accounts SET account = ? WHERE channel = ? AND account = ''", account, channel) > 0;
  }

  async #list(channel: ChannelName): Promise<void> {
    const { db, chats, rules, channels } = this.parts;
    const directory = channels.get(channel)?.directory;
    const account = directory?.ownAccount();
    if (!directory || !account) throw new Error(`${channel} is not connected`);
    const groups = await directory.list();
    db.transaction(() => {
      for (const group of groups.map((listed) => chats.group(channel, listed))) {
        const { established, admitted } = rules.of(group);
        if (established === null && admitted !== 0) rules.set(group, 'established', 1);
      }
      db.run('INSERT OR IGNORE INTO linked_accounts VALUES (?, ?)', channel, account);
    });
  }
}
