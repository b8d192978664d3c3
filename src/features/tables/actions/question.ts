// Reads what follows show, sum and missing, such as `jumlah by nama lunas=belum bulan ini page 2`.
import { Refusal } from '../../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';
import { type Period, readPeriod } from '../../../chat/wording/periods.ts';
import { findColumn } from '../columns.ts';
import { MAX_CONDITIONS } from '../limits.ts';
import { inEach, readingPhrases as phrases } from '../phrases/actions.ts';
import { columnPhrases } from '../phrases/core.ts';
import { userOf } from '../rights.ts';
import type { Column, Field, Filter, Table } from '../types.ts';
import { formatValue, readerFor } from '../values.ts';
import { choiceOf, columnPattern, QUOTED, splitAtBars, splitAtNames, unquote } from './typed.ts';
import type { Context } from './verb.ts';

const MAX_LENGTH = 1_000;
const MAX_PERIOD_WORDS = 8;
const SIGNS = '!=|<>|<=|>=|==?|<|>|~';
const CONDITION = new RegExp(`^(.+?) ?(${SIGNS}) ?(.*)$`);
const OWN_FIELDS = { number: ['id', 'no'], by: ['author', 'penulis', 'oleh'], at: ['added', 'waktu'] };

const KEYWORDS = { by: 'by|per|menurut', sort: 'sort|urut|urutkan', page: 'page|hal|halaman' };

interface ReadFilter {
  readonly filter: Filter;
  readonly understood: Phrase | undefined;
  /** For reading it again on another day. */
  readonly words: { readonly conditions: readonly string[]; readonly period: string };
}

/** A question's words, from which each verb takes its own clauses before the rest is read as a filter. */
export class Question {
  readonly page: number;
  /** Without the page, to ask for the next one. */
  readonly asked: string;
  #words: string;

  constructor(
    private readonly context: Pick<Context, 'core' | 'service' | 'call' | 'rest'>,
    private readonly table: Table,
  ) {
    if (context.rest.length > MAX_LENGTH) throw new Refusal(phrases.tooLong(MAX_LENGTH));
    this.#words = context.rest
      .replace(/\s+/g, ' ')
      .trim()
      .replace(/^\d{1,9}$/, 'page $&');
    this.page = Math.max(1, Number(this.#take(String.raw`(?:${KEYWORDS.page}) (\d{1,9})`) ?? 1));
    this.asked = this.#words;
  }

  /** The name after `by` or `sort`. */
  clause(keyword: 'by' | 'sort'): string | undefined {
    const name = String.raw`-?(?:${QUOTED}|${columnPattern(this.table)}|[\p{L}\p{N}_-]+)`;
    return this.#take(`(?:${KEYWORDS[keyword]}) (${name})`);
  }

  /** The columns that it begins with. */
  leadingColumns(): Column[] {
    const name = this.#take(`^["“]?(${columnPattern(this.table)})["”,]?(?! (?:${SIGNS}))`);
    return name === undefined ? [] : [findColumn(this.table, name), ...this.leadingColumns()];
  }

  /** What is left, and the same in words, so that a misreading shows. Only with `maySearch` can any words stand. */
  async filter({ maySearch = false } = {}): Promise<ReadFilter> {
    const { core, call } = this.context;
    const parts = splitAtBars(this.#words).flatMap((part) => splitAtNames(part, this.table, SIGNS));
    if (parts.length > MAX_CONDITIONS) throw new Refusal(columnPhrases.tooManyConditions);
    const conditions: string[] = [];
    const searched: string[] = [];
    let period: Period | undefined;
    let periodWords = '';
    for (const part of parts.map((part) => part.replace(/(?:,| and| dan)$/i, '').replace(/^#(\d+)$/, 'id=$1'))) {
      const [, name, sign, value = part] = CONDITION.exec(part) ?? [];
      // The month in `tanggal=17 agustus` belongs to the date.
      const mayEnd = !period && !(name && this.#isDate(unquote(name)));
      let ending = mayEnd ? await this.#periodAtEnd(value, name ? 1 : 0) : undefined;
      // So does the one in `nama=Dwi Juni`, if the table has her.
      if (ending?.before && (await this.#holds(name && unquote(name), value))) ending = undefined;
      period ??= ending?.period;
      if (ending) periodWords = value.slice(ending.before.length).trim();
      const words = unquote(ending?.before ?? value);
      if (name) conditions.push(`${unquote(name)}${sign}${words}`);
      else if (words && maySearch) searched.push(words);
      else if (words) throw new Refusal(phrases.notUnderstood(words, this.table));
    }
    const reader = readerFor(core, call.turn);
    const search = searched.join(' ');
    const days = period && [period.from, period.to - 1].map((time) => reader.calendar.dayOf(time));
    const said = [
      ...conditions.map(verbatim),
      ...(search ? [verbatim(`"${search}"`)] : []),
      ...(days
        ? [inEach((language) => [...new Set(days)].map((day) => formatValue('date', day, language)).join(' – '))]
        : []),
    ];
    return {
      filter: { where: await reader.conditions(this.table, conditions), period, search },
      understood: said.length > 0 ? joinPhrases(said, ', ') : undefined,
      words: { conditions, period: periodWords },
    };
  }

  /** Removes the first whole words that match, outside quotes, and gives the pattern's group. */
  #take(pattern: string): string | undefined {
    const matches = this.#words.matchAll(new RegExp(`(?<=^| )${pattern}(?= |$)|${QUOTED}`, 'giu'));
    const match = [...matches].find((match) => match[1] !== undefined);
    if (!match) return undefined;
    const around = [this.#words.slice(0, match.index), this.#words.slice(match.index + match[0].length)];
    this.#words = around.flatMap((side) => side.trim() || []).join(' | ');
    return match[1];
  }

  #isDate(name: string): boolean {
    return name === 'at' || columnNamed(this.table, name)?.type === 'date';
  }

  async #holds(name: string | undefined, value: string): Promise<boolean> {
    const { service, call } = this.context;
    const filter: Filter = name
      ? { where: [{ field: fieldNamed(this.table, name), is: 'contains', value }] }
      : { search: value };
    return (await service.rows(userOf(call.turn.actor), this.table.id, { ...filter, limit: 1 })).count > 0;
  }

  async #periodAtEnd(text: string, keptWords: number): Promise<{ before: string; period: Period } | undefined> {
    const { actor, request } = this.context.call.turn;
    const timeZone = this.context.core.rules.timeZoneOf(actor.chat);
    const words = text.split(' ');
    for (let at = Math.max(keptWords, words.length - MAX_PERIOD_WORDS); at < words.length; at++) {
      const period = await readPeriod(words.slice(at).join(' '), timeZone, request.sentAt);
      if (period) return { before: words.slice(0, at).join(' '), period };
    }
    return undefined;
  }
}

export function columnNamed(table: Table, name: string): Column | undefined {
  return new RegExp(`^(?:${columnPattern(table)})$`, 'iu').test(name) ? findColumn(table, name) : undefined;
}

/** A column, or else a row's number, author or day. */
export function fieldNamed(table: Table, typed: string): Field {
  const name = unquote(typed);
  return columnNamed(table, name)?.id ?? choiceOf(OWN_FIELDS, name) ?? findColumn(table, name).id;
}
