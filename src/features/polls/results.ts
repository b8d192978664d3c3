import { Refusal } from '../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import { membersOf } from '../../chat/group-members.ts';
import type { Chat, Person } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { moment } from '../reminders/index.ts';
import { pollPhrases as phrases } from './phrases.ts';
import { fits, type Polls, type StoredPoll } from './store.ts';

/** Each member of the largest group can be named once. Only several choices each come to more. */
const MOST_NAMES = 1100;

interface Choice {
  readonly person: Person;
  /** Undefined when the vote cannot be read. */
  readonly chosen: readonly number[] | undefined;
}

/** A group's members, as far as the bot has a record of them, and how many more there are. */
export interface Electorate {
  readonly known: readonly Person[];
  readonly strangers: number;
}

/** Who chose what, and who has not voted. */
export class Results {
  constructor(
    private readonly core: Core,
    private readonly polls: Polls,
  ) {}

  /** Undefined in private, and when the channel cannot tell. Asking also links addresses, which opens more ballots. */
  async electorateOf(chat: Chat): Promise<Electorate | undefined> {
    if (chat.kind !== 'group') return undefined;
    try {
      const { named, unnamed } = await membersOf(this.core, chat);
      const known = [...named, ...unnamed].flatMap(({ person }) => person ?? []);
      return { known, strangers: named.length + unnamed.length - known.length };
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  describe(poll: StoredPoll, electorate: Electorate | undefined): Phrase {
    const { chats, rules } = this.core;
    const chat = chats.get(poll.chatId);
    const choices = this.#choicesIn(chat, poll).filter(({ chosen }) => chosen?.length !== 0);
    const who = (picks: (chosen: Choice['chosen']) => unknown): Person[] =>
      choices.filter(({ chosen }) => picks(chosen)).map(({ person }) => person);
    const lists = poll.options.map((_, index) => who((chosen) => chosen?.includes(index)));
    const most = lists.flat().length > MOST_NAMES ? Math.floor(MOST_NAMES / lists.length) : MOST_NAMES;
    const unreadable = who((chosen) => !chosen);
    const closing =
      poll.closesAt !== null &&
      (poll.closesAt > Date.now() ? phrases.closes : phrases.closed)(moment(poll.closesAt, rules.timeZoneOf(chat)));

    return joinPhrases([
      verbatim(`🗳️ ${oneLine(poll.question)}`),
      ...lists.map((voters, index) =>
        this.#line(chat, verbatim(`${index + 1}. ${oneLine(poll.options[index])} (${voters.length})`), voters, {
          most,
        }),
      ),
      phrases.voters(choices.length),
      unreadable.length > 0 && this.#line(chat, phrases.unreadable(unreadable.length), unreadable),
      chat.kind === 'group' && (electorate ? this.#absent(chat, electorate, choices) : phrases.membersUnknown),
      closing,
    ]);
  }

  #choicesIn(chat: Chat, poll: StoredPoll): Choice[] {
    const { people, channels } = this.core;
    const creator = poll.creatorId === null ? undefined : people.addressesOf(people.get(poll.creatorId));
    const context = { pollId: poll.externalId, poll, creator };
    return this.polls.ballots(poll).map(({ personId, ballot }) => {
      const person = people.get(personId);
      const chosen =
        typeof ballot === 'string'
          ? channels.get(chat.channel)?.openBallot?.(ballot, { ...context, voter: people.addressesOf(person) })
          : ballot;
      return { person, chosen: chosen && fits(poll, chosen) ? chosen : undefined };
    });
  }

  #absent(chat: Chat, { known, strangers }: Electorate, choices: readonly Choice[]): Phrase {
    const voted = new Set(choices.map(({ person }) => person.id));
    const absent = known.filter(({ id }) => !voted.has(id));
    const count = absent.length + strangers;
    return count === 0 ? phrases.everyoneVoted : this.#line(chat, phrases.notVoted(count), absent, { strangers });
  }

  #line(chat: Chat, label: Phrase, listed: readonly Person[], { most = MOST_NAMES, strangers = 0 } = {}): Phrase {
    const named = listed.filter(({ name }) => name?.normalize('NFKC').match(/\p{L}/u));
    const unnamed = listed.length - named.length + strangers;
    if (named.length + unnamed === 0) return label;
    const names = [
      ...named.slice(0, most).map((person) => verbatim(this.core.memberNames.nameOf(chat, person))),
      named.length > most && phrases.more(named.length - most),
      unnamed > 0 && phrases.unnamed(unnamed),
    ];
    return joinPhrases([label, joinPhrases(names, ', ')], ': ');
  }
}

/** So that an option cannot pass for another line of the result. */
export function oneLine(text = ''): string {
  return text.replace(/\s+/g, ' ');
}
