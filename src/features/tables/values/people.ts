import { membersOf } from '../../../chat/group-members.ts';
import type { Chat, Message, Person } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { misfitPhrases as phrases } from '../phrases/values.ts';
import type { Named } from '../types.ts';
import { Misfit } from './misfit.ts';

const SELF = /^(?:saya|sy|aku|ak|gue|gw|gua|me|myself)$/i;
const MAX_NAMES_SHOWN = 5;

export interface Speaker {
  /** The table's. */
  readonly chat: Chat;
  /** Who "aku" is. */
  readonly self?: Person | undefined;
  readonly mentions?: Message['mentions'] | undefined;
  /** A visitor typed it, who must not learn members' names. */
  readonly isPublic?: boolean | undefined;
}

/** As `MemberNames` makes a name: without emoji and punctuation. */
const keyOf = (name: string): string =>
  (name.normalize('NFKC').match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ').toLowerCase();

/** Finds whom a cell names. Someone who is no member stays a plain name. */
export class PersonReader {
  readonly #byName = new Map<string, Named>();
  readonly #byFirstWords = new Map<string, Named[]>();

  constructor(
    private readonly core: Core,
    private readonly speaker: Speaker,
  ) {}

  async loadMembers(): Promise<void> {
    const { chat, self } = this.speaker;
    const members =
      chat.kind === 'group' ? (await membersOf(this.core, chat)).named.map(({ person }) => person) : [self];
    for (const person of members) {
      if (!person) continue;
      const named = this.named(person);
      const words = keyOf(named.name).split(' ');
      this.#byName.set(words.join(' '), named);
      for (let count = 1; count < words.length; count++) {
        const start = words.slice(0, count).join(' ');
        this.#byFirstWords.set(start, [...(this.#byFirstWords.get(start) ?? []), named]);
      }
    }
  }

  named(person: Person): Named {
    return { id: person.id, name: this.core.memberNames.nameOf(this.speaker.chat, person) };
  }

  /** Whom a mention or "aku" stands for. That needs no list of members. */
  pointedAt(text: string): Person | undefined {
    const { self, mentions } = this.speaker;
    return SELF.test(text) ? self : mentions?.find(({ token }) => token === text)?.person;
  }

  read(text: string): Named | string | Misfit {
    const person = this.pointedAt(text);
    if (person) return this.named(person);
    if (SELF.test(text)) return new Misfit(phrases.whoAreYou);
    const name = text.replace(/^@/, '');
    if (/@|^\d{5}/.test(name) || !/\p{L}/u.test(name)) return new Misfit(phrases.person);

    const key = keyOf(name);
    const exact = this.#byName.get(key);
    if (exact || this.speaker.isPublic) return exact ?? name;
    const alike = this.#byFirstWords.get(key) ?? [];
    if (alike.length < 2) return alike[0] ?? this.#former(key) ?? name;
    return new Misfit(phrases.whichPerson(alike.slice(0, MAX_NAMES_SHOWN).map((one) => one.name)), true);
  }

  /** Someone who has left keeps their rows, under their full name. */
  #former(key: string): Named | undefined {
    const [found] = this.core.memberNames.mentionsIn(this.speaker.chat, `@${key}`);
    const named = found && this.named(found.person);
    return named && keyOf(named.name) === key ? named : undefined;
  }
}
