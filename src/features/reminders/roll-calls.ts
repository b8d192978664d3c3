import { Denial, Refusal } from '../../base/errors.ts';
import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import type { Call } from '../../chat/actions/action.ts';
import { isOwner } from '../../chat/owners.ts';
import { actionPhrases } from '../../chat/phrases/actions.ts';
import { chatPhrases } from '../../chat/phrases/chat.ts';
import type { Actor, Chat, Message, Person } from '../../chat/types.ts';
import { MOST_MENTIONS } from '../../chat/wording/mentions.ts';
import { readPeriod } from '../../chat/wording/periods.ts';
import type { Core } from '../feature.ts';
import { type Caller, groupsFeature, type Manners } from '../groups/index.ts';
import {
  fieldNamed,
  type Missing,
  Question,
  type Table,
  type TableService,
  tablesFeature,
  userOf,
  ValueReader,
} from '../tables/index.ts';
import { rollCallPhrases as phrases } from './phrases.ts';
import type { RollCall } from './store.ts';

const MAX_LENGTH = 300;
/** So many fit one message. */
const MOST_NAMED = 100;
const SIGN = /!=|[<>=~]/;

export interface Report {
  readonly text: Phrase;
  readonly mentions: Message['mentions'];
}

/** What a reminder found out about its table. */
export interface Outcome {
  /** It can never work again. */
  readonly isLast: boolean;
  /** Call it in the transaction that stores the message, since a mass mention starts the group's cool-down. */
  report(): Report;
}

/** Reminders that tag the members who have no row in a table. */
export class RollCalls {
  readonly #tables: TableService;
  readonly #manners: Manners;

  constructor(private readonly core: Core) {
    this.#tables = core.use(tablesFeature);
    this.#manners = core.use(groupsFeature);
  }

  /** Reads a table's name and what `/table missing` takes, and tries it out. Throws a `Refusal` if it cannot work. */
  async plan(call: Call, typed: string): Promise<{ rollCall: RollCall; preview: Phrase }> {
    const { actor } = call.turn;
    if (actor.chat.kind !== 'group') throw new Refusal(phrases.groupsOnly);
    const [, name, rest = ''] = /^[\s:,]*([^\s,;:|]+):?(.*)$/s.exec(typed.slice(0, MAX_LENGTH)) ?? [];
    if (!name || typed.length > MAX_LENGTH) throw new Refusal(phrases.whichTable(MAX_LENGTH));
    const table = await this.#tables.open(userOf(actor), name, 'read');
    const filter = rest.replace(/^[\s,|]+/, '').trim();
    // Commas part it too, except in quotes and in amounts such as 1,5jt.
    const barred = filter.replace(/("[^"]*"|“[^”]*”)|,(?!\d)/g, (_, quoted?: string) => quoted ?? ' | ');
    const question = new Question({ core: this.core, service: this.#tables, call, rest: barred }, table);
    const byName = question.clause('by');
    const by = byName === undefined ? undefined : fieldNamed(table, byName);
    if (by === 'at' || by === 'number') throw new Refusal(phrases.byWhom);
    const { conditions, period } = (await question.filter()).words;
    const reader = this.#readerFor(actor);
    const where: RollCall['where'][number][] = [];
    for (const text of conditions) {
      const field = (await reader.conditions(table, [text]))[0]?.field;
      where.push(typeof field === 'number' ? { columnId: field, text: text.slice(text.search(SIGN)) } : { text });
    }
    const rollCall = { tableId: table.id, table: table.name, filter, period, where, by };

    const missing = await this.#missing(actor, table, rollCall);
    const mayBeSilent = missing.memberCount > MOST_MENTIONS && !(await this.#callerOf(actor));
    const preview = joinPhrases([
      phrases.preview(missing.people.length + missing.neverMet, missing.memberCount),
      missing.unmatched > 0 && phrases.unmatched(missing.unmatched),
      mayBeSilent && phrases.adminsOnly(MOST_MENTIONS),
    ]);
    return { rollCall, preview };
  }

  /** With the creator's rights as they are now. Undefined when the channel cannot tell, so it must be tried again. */
  async take(chat: Chat, person: Person, rollCall: RollCall): Promise<Outcome | undefined> {
    const actor = { chat, person, isOwner: isOwner(this.core.settings, person) };
    let table: Table | undefined;
    try {
      table = await this.#tables.open(userOf(actor), rollCall.tableId, 'read');
      const missing = await this.#missing(actor, table, rollCall);
      const caller = isMass(missing) ? await this.#callerOf(actor) : undefined;
      return { isLast: false, report: () => this.#report(chat, rollCall, missing, caller) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.phrase === actionPhrases.roleUnknown || error.phrase === chatPhrases.membersUnknown) return undefined;
      const reason = error instanceof Denial ? phrases.rightLost : table ? phrases.changed : phrases.deleted;
      return { isLast: true, report: () => ({ text: phrases.ended(reason(rollCall.table)), mentions: [] }) };
    }
  }

  async #missing(actor: Actor, table: Table, { period: words, where, by }: RollCall): Promise<Missing> {
    const period = words ? await readPeriod(words, this.core.rules.timeZoneOf(actor.chat), Date.now()) : undefined;
    if (words && !period) throw new Refusal(phrases.changed(table.name));
    const texts = where.map(({ columnId, text }) => {
      if (columnId === undefined) return text;
      const column = table.columns.find(({ id }) => id === columnId);
      if (!column) throw new Refusal(phrases.changed(table.name));
      return column.name + text;
    });
    const conditions = await this.#readerFor(actor).conditions(table, texts);
    return this.#tables.missing(userOf(actor), table.id, { period, where: conditions, by });
  }

  #report(chat: Chat, rollCall: RollCall, missing: Missing, caller: Caller | undefined): Report {
    const { people, memberNames } = this.core;
    const { unmatched, strangers, memberCount } = missing;
    const count = missing.people.length + missing.neverMet;
    if (count === 0) return { text: phrases.nobodyMissing(rollCall), mentions: [] };

    const whySilent = isMass(missing) ? this.#claimCall(chat, caller) : undefined;
    // Only a mention can point at someone without a name, and a row that names no member may well be theirs.
    const shown =
      whySilent || unmatched > 0
        ? missing.people.filter(({ name }) => /\p{L}/u.test(name?.normalize('NFKC') ?? ''))
        : [...missing.people, ...strangers.slice(0, MOST_NAMED).map((one) => people.resolve(chat.channel, one))];
    const mentions = shown
      .slice(0, MOST_NAMED)
      .map((person) => ({ token: `${whySilent ? '' : '@'}${memberNames.nameOf(chat, person)}`, person }));
    const names = mentions.map(({ token }) => token);
    const text = joinPhrases([
      phrases.missing(rollCall, count, memberCount),
      phrases.names(names, count - names.length),
      unmatched > 0 && phrases.unmatched(unmatched),
      whySilent,
    ]);
    return { text, mentions: whySilent ? [] : mentions };
  }

  /** Counts it as a call to everyone, or says why it may not be one. */
  #claimCall(chat: Chat, caller: Caller | undefined): Phrase | undefined {
    const now = Date.now();
    if (!caller) return phrases.adminsOnly(MOST_MENTIONS);
    if (this.#manners.minutesUntilNextCall(chat, caller, now) > 0) return phrases.tooSoon;
    this.#manners.counts.add(chat, 'everyone', now);
    return undefined;
  }

  #callerOf(actor: Actor): Promise<Caller | undefined> {
    return this.#manners.requireCaller(actor).catch((error: unknown) => {
      if (error instanceof Denial && error.phrase !== actionPhrases.roleUnknown) return undefined;
      throw error;
    });
  }

  #readerFor({ chat, person }: Actor): ValueReader {
    const timeZone = this.core.rules.timeZoneOf(chat);
    return new ValueReader(this.core, { chat, timeZone, now: Date.now(), self: person });
  }
}

function isMass({ people, neverMet }: Missing): boolean {
  return people.length + neverMet > MOST_MENTIONS;
}
