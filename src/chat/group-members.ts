import { Refusal } from '../base/errors.ts';
import type { Directory, Identity } from './channel.ts';
import { chatPhrases } from './phrases/chat.ts';
import type { Stores } from './stores.ts';
import type { Chat, Person } from './types.ts';

type Parts = Pick<Stores, 'db' | 'log' | 'channels' | 'people' | 'memberNames' | 'roleOf'>;

interface Member {
  /** Undefined for someone whom the bot has never met. */
  readonly person: Person | undefined;
  readonly isAdmin: boolean;
  /** As the channel lists them, if it keeps a list. */
  readonly identity?: Identity | undefined;
}

export interface NamedMember extends Member {
  readonly person: Person;
  /** What this chat calls them, from `MemberNames`. */
  readonly name: string;
}

export interface GroupMembers {
  /** In alphabetical order. */
  readonly named: readonly NamedMember[];
  /** WhatsApp tells a name only with a message, so these have mostly never written. */
  readonly unnamed: readonly Member[];
}

/** Who is in a group now, without the bot. Never for a permission. Throws a `Refusal` if the channel will not say. */
export async function membersOf(parts: Parts, group: Chat): Promise<GroupMembers> {
  const directory = parts.channels.get(group.channel)?.directory;
  const members = await (directory ? listedIn(directory, parts, group) : seenIn(parts, group));
  const named: NamedMember[] = [];
  const unnamed: Member[] = [];
  parts.db.transaction(() => {
    for (const { person, isAdmin, identity } of members) {
      if (person?.name?.normalize('NFKC').match(/\p{L}/u))
        named.push({ person, isAdmin, name: parts.memberNames.nameOf(group, person) });
      else unnamed.push({ person, isAdmin, identity });
    }
  });
  return { named: named.sort((a, b) => a.name.localeCompare(b.name)), unnamed };
}

async function listedIn(directory: Directory, { db, log, people }: Parts, group: Chat): Promise<Member[]> {
  const { members } = await directory.roster(group.address).catch((error: unknown) => {
    log.debug(`The channel did not say who is in a group: ${error}`);
    throw new Refusal(chatPhrases.membersUnknown);
  });
  return db.transaction(() =>
    members
      .filter(({ isBot }) => !isBot)
      .map((member) => ({
        person: people.recognise(group.channel, member),
        isAdmin: member.isAdmin,
        identity: member,
      })),
  );
}

/** The playground keeps no list, and nobody leaves there: whoever has written or been mentioned is a member. */
function seenIn({ db, people, roleOf }: Parts, group: Chat): Promise<Member[]> {
  const sql = `SELECT sender_id AS id FROM messages WHERE chat_id = ?1 AND sender_id IS NOT NULL
    UNION SELECT person_id FROM mentions JOIN messages m ON m.id = message_id WHERE chat_id = ?1`;
  return Promise.all(
    db.all<{ id: number }>(sql, group.id).map(async ({ id }) => {
      const person = people.get(id);
      return { person, isAdmin: (await roleOf(person, group, true)) === 'admin' };
    }),
  );
}
