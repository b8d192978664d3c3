import type { Roster } from './channel.ts';
import { EstablishedGroups } from './established-groups.ts';
import { isOwner, ownerPhones } from './owners.ts';
import { chatPhrases } from './phrases/chat.ts';
import type { Stores } from './stores.ts';
import type { Chat, Person } from './types.ts';

export type Verdict = 'admitted' | 'group-not-admitted' | 'stranger' | 'admission-unknown';

/** Keeps strangers from spending the operator's tokens and hosting pages on their server. */
export class Admission {
  readonly established: EstablishedGroups;
  /** Not the stored verdict, which a mere look at the list of groups sets too. */
  readonly #reported = new Set<number>();

  constructor(private readonly parts: Stores) {
    this.established = new EstablishedGroups(parts);
  }

  async judge(chat: Chat, person: Person): Promise<Verdict> {
    const { settings, log, rules, owners, channels } = this.parts;
    const { isOperatorsOwn, directory } = channels.get(chat.channel) ?? {};
    if (isOperatorsOwn || isOwner(settings, person)) return 'admitted';
    if (!directory) return 'admission-unknown';

    const { admitted: last, approval } = rules.of(chat);
    const answer =
      chat.kind === 'group'
        ? this.admitsGroup(chat, () => directory.roster(chat.address))
        : this.#knows(person, () => directory.rosters());
    const admitted = await answer.catch((error: unknown) => {
      log.debug(`The channel did not say who is in its groups: ${error}`);
      return last === null ? undefined : last === 1;
    });
    if (admitted === undefined) return 'admission-unknown';
    rules.set(chat, 'admitted', admitted ? 1 : 0);
    if (admitted && chat.kind === 'group' && !approval) rules.set(chat, 'established', 1);
    if (admitted) return 'admitted';
    if (!this.#reported.has(chat.id) && (chat.kind === 'group' || last !== 0)) {
      if (chat.kind === 'group') this.#reported.add(chat.id);
      const keptOut = owners.exist || approval ? chatPhrases.groupKeptOut : chatPhrases.newGroupKeptOut;
      log.info(chat.kind === 'group' ? keptOut(chat) : chatPhrases.strangerKeptOut);
    }
    return chat.kind === 'group' ? 'group-not-admitted' : 'stranger';
  }

  /** Every group that the bot is in, with whether it answers there. The verdicts are stored. */
  async groups(): Promise<{ chat: Chat; admitted: boolean }[]> {
    const groups = [];
    for (const [name, { directory }] of this.parts.channels) {
      for (const roster of (await directory?.rosters()) ?? []) {
        const chat = this.parts.chats.group(name, roster);
        const admitted = await this.admitsGroup(chat, async () => roster);
        this.parts.rules.set(chat, 'admitted', admitted ? 1 : 0);
        groups.push({ chat, admitted });
      }
    }
    return groups;
  }

  async admitsGroup(group: Chat, roster: () => Promise<Roster>): Promise<boolean> {
    const { settings, people, owners, rules } = this.parts;
    const { approval } = rules.of(group);
    if (approval) return approval === 'approved';
    if (settings.WHO_MAY_USE === 'everyone') return true;
    if (!owners.exist) return this.established.has(group);
    const phones = ownerPhones(settings);
    // A group may hide its members' numbers, but an owner who has written to the bot is known by every address.
    const addresses = owners.known().flatMap((owner) => people.addressesOf(owner));
    return (await roster()).members.some(
      (member) =>
        (member.phone !== undefined && phones.includes(member.phone)) ||
        member.addresses.some((address) => addresses.includes(address)),
    );
  }

  async #knows(person: Person, rosters: () => Promise<readonly Roster[]>): Promise<boolean> {
    const { settings, people, chats } = this.parts;
    if (settings.WHO_MAY_USE === 'everyone') return true;
    const addresses = people.addressesOf(person);
    for (const roster of await rosters()) {
      const isMember = roster.members.some((member) => member.addresses.some((address) => addresses.includes(address)));
      if (isMember && (await this.admitsGroup(chats.group(person.channel, roster), async () => roster))) return true;
    }
    return false;
  }
}
