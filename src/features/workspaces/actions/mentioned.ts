import { Denial, Refusal } from '../../../base/errors.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import type { Usage } from '../../../chat/actions/action.ts';
import type { Message, Person } from '../../../chat/types.ts';
import { sharingPhrases } from '../phrases/sharing.ts';
import { commandPhrases } from '../phrases/workspace.ts';
import type { Fields } from './fields.ts';
import type { Context } from './verb.ts';

/** Each of them may cost a query to WhatsApp. */
const MAX_PEOPLE = 20;
const TOKEN = /@[\p{L}\p{N}_-]+/gu;

/** Any other word is refused: `/ws share other @x` must not share the current workspace. */
export function parsePeople(rest: string, usage: Usage): Fields {
  if (/[\p{L}\p{N}]/u.test(rest.replace(TOKEN, ' ').replace(/\b(and|dan|sama|with|ke)\b/gi, ''))) {
    throw new Refusal(joinPhrases([commandPhrases.writeItAs(usage.syntax), sharingPhrases.mentionThem]));
  }
  return { people: rest.match(TOKEN) ?? [] };
}

/** Those whom the channel says the actor mentioned in this message. `people` picks among them and can add nobody. */
export function mentionedPeople(
  people: readonly string[] | undefined,
  { call: { turn, via }, memberNames }: Pick<Context, 'call' | 'memberNames'>,
): Person[] {
  const { mentions } = turn.request;
  // A command holds the mentions as the channel spelt them; the prompt shows the model names instead.
  const labelOf = ({ token, person }: Message['mentions'][number]): string =>
    via === 'command' ? token : memberNames.nameOf(turn.actor.chat, person);
  const pick = (label: string): Person[] => {
    const found = distinct(mentions.filter((mention) => fold(labelOf(mention)) === fold(label)).map(personOf));
    if (found.length === 0) throw new Denial(sharingPhrases.mentionThem);
    return found;
  };
  const chosen = distinct(people?.length ? people.flatMap(pick) : mentions.map(personOf));
  if (chosen.length === 0) throw new Denial(sharingPhrases.mentionThem);
  if (chosen.length > MAX_PEOPLE) throw new Refusal(sharingPhrases.tooMany(MAX_PEOPLE));
  return chosen;
}

function personOf({ person }: Message['mentions'][number]): Person {
  return person;
}

function fold(label: string): string {
  return label.trim().replace(/^@+/, '').normalize().toLowerCase();
}

function distinct(people: readonly Person[]): Person[] {
  return [...new Map(people.map((person) => [person.id, person])).values()];
}
