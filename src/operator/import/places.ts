import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as v from 'valibot';
import { identify, personAddress } from '../../channels/whatsapp/identity.ts';
import type { ChatParts } from '../../chat/parts.ts';
import { EARLIER_BOT } from '../../chat/people.ts';
import type { Chat, Person } from '../../chat/types.ts';

const GROUP = /^\d[\d-]{0,40}@g\.us$/;

/** A chat id, as the address that the WhatsApp channel uses. */
export const chatAddress = v.pipe(
  v.string(),
  v.trim(),
  v.transform((id) => (GROUP.test(id) ? id : personAddress(id))),
  v.string(),
);

export interface Place {
  readonly chat: Chat;
  /** A private chat's person, or a group's stand-in. */
  readonly person: Person;
}

export function placeAt(parts: ChatParts, address: string): Place {
  const { chats } = parts;
  if (GROUP.test(address))
    return { chat: chats.group('whatsapp', { address }), person: personAt(parts, EARLIER_BOT, 'AI-Haikaru') };
  const person = personAt(parts, address);
  return { chat: chats.privateWith(person, address), person };
}

/**
 * By one address only. A display name can imitate the rest of a prefix, so a pair of addresses from a file could give
 * anyone an owner's number. The channel joins the two records when WhatsApp shows that they are one.
 */
export function personAt({ people }: ChatParts, address: string, name?: string): Person {
  const identity = identify(address, undefined, () => undefined) ?? { addresses: [address] };
  const person = people.resolve('whatsapp', identity);
  return name && !person.name ? people.resolve('whatsapp', { ...identity, name }) : person;
}

/** Joins the records that WhatsApp's member lists show to be one. Without a connection, the channel does it later. */
export async function joinTwins({ db, log, people, channels }: ChatParts, signal: AbortSignal): Promise<void> {
  const channel = channels.get('whatsapp');
  if (!channel?.isOnline) return;
  const rosters = await channel.directory?.rosters().catch((error: unknown) => log.debug(`No member lists: ${error}`));
  for (const { members } of rosters ?? []) {
    if (signal.aborted) return;
    db.transaction(() => {
      for (const member of members) people.recognise('whatsapp', member);
    });
    await yieldToOthers();
  }
}

/** The earlier bot's files are older than any `/forget me`, which so covers all that they hold of this person. */
export function isWithheld({ db, rules }: ChatParts, person: Person): boolean {
  return (
    rules.isBlocked(person) || db.get('SELECT 1 FROM forgotten_people WHERE person_id = ?', person.id) !== undefined
  );
}

export function wasReset({ db }: ChatParts, chat: Chat): boolean {
  return db.get('SELECT 1 FROM reset_chats WHERE chat_id = ?', chat.id) !== undefined;
}
