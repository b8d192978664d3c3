// Turns what people type into a table's values, and back.
import { Refusal } from '../../base/errors.ts';
import type { Turn } from '../../chat/types.ts';
import { withNames } from '../../chat/wording/names.ts';
import { readPeriod } from '../../chat/wording/periods.ts';
import type { Core } from '../feature.ts';
import { findColumn } from './columns.ts';
import { MAX_TEXT_LENGTH } from './limits.ts';
import { misfitPhrases, valuePhrases as phrases } from './phrases/values.ts';
import type { Column, Condition, Field, NewCells, NewColumn, Table, Value } from './types.ts';
import { Calendar } from './values/dates.ts';
import { Misfit } from './values/misfit.ts';
import { type DecimalMark, readNumber } from './values/numbers.ts';
import { PersonReader, type Speaker } from './values/people.ts';
import { readYesNo } from './values/yes-no.ts';

export { formatAuthor, formatRow, formatSum, formatValue } from './values/format.ts';

/** What is needed to understand typed text. */
export interface Reading extends Speaker {
  readonly timeZone: string;
  readonly now: number;
}

/** How a file's column is written, as far as its cells show. */
export interface Notation {
  readonly mark?: DecimalMark | undefined;
  readonly isMonthFirst?: boolean | undefined;
}

type Shape = Pick<Table, 'name' | 'columns'>;

/** Of anything but text. */
const MAX_VALUE_LENGTH = 100;
/** A dash is how lists and spreadsheets say "nothing". */
export const BLANK = /^(?:(?:rp\.? ?)?[-–—])?$/i;

const CONDITION = /^([^=]+?)(!=|<>|<=|>=|==?|<|>|~)(.*)$/s;
const SIGNS: Readonly<Record<string, Condition['is']>> = {
  '!=': '!=',
  '<>': '!=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '~': 'contains',
};
const OWN_FIELDS: readonly (NewColumn & { readonly field: Field })[] = [
  { name: 'id', type: 'number', field: 'number' },
  { name: 'by', type: 'person', field: 'by' },
  { name: 'at', type: 'date', field: 'at' },
];

/** Phones put invisible direction marks around what is pasted or mentioned. */
export const tidy = (text: string): string =>
  text
    .replace(/[\p{Bidi_Control}\u200b]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** One for each request, since it remembers the members. */
export class ValueReader {
  readonly calendar: Calendar;
  readonly #people: PersonReader;
  #members: Promise<void> | undefined;

  constructor(
    core: Core,
    private readonly reading: Reading,
  ) {
    this.calendar = new Calendar(reading.timeZone, reading.now);
    this.#people = new PersonReader(core, reading);
  }

  /** Null for an empty cell. Throws a `Refusal` that names the column and the reason. */
  async value(column: NewColumn, text: string): Promise<Value | null> {
    const value = await this.#attempt(column, text);
    if (value instanceof Misfit) throw new Refusal(phrases.misfit(column.name, text, value.reason));
    return value;
  }

  /** By column name. */
  cells(table: Shape, texts: Readonly<Record<string, string>>): Promise<NewCells> {
    return this.#all(Object.entries(texts), (name) => findColumn(table, name));
  }

  /** Columns at the end may be left out. */
  inOrder({ columns }: Shape, texts: readonly string[]): Promise<NewCells> {
    const given = texts.slice(0, texts.findLastIndex((text) => text.trim()) + 1);
    return this.#all([...given.entries()], (index) => {
      const column = columns[index];
      if (column) return column;
      throw new Refusal(
        phrases.tooManyValues(
          given.length,
          columns.map(({ name }) => name),
        ),
      );
    });
  }

  /** Each is like `jumlah>=10rb`, `lunas=belum`, `nama~ani` or `tanggal=bulan ini`. */
  async conditions(table: Shape, texts: readonly string[]): Promise<Condition[]> {
    const conditions: Condition[] = [];
    for (const text of texts) conditions.push(...(await this.#condition(table, text)));
    return conditions;
  }

  /** Needed before `read` can tell a member from a plain name. */
  loadMembers(): Promise<void> {
    this.#members ??= this.#people.loadMembers();
    return this.#members;
  }

  /** For many cells at once: it neither waits nor throws. */
  read(type: Column['type'], text: string, { mark, isMonthFirst }: Notation = {}): Value | null | Misfit {
    if (type === 'text') return this.#text(text);
    const words = tidy(text);
    if (BLANK.test(words)) return null;
    if (words.length > MAX_VALUE_LENGTH) return new Misfit(misfitPhrases[type]);
    if (type === 'person') return this.#people.read(words);
    // Keyboards have wide and decorated letters and digits. A raised one, as in 10², is no digit of the number.
    const plain = words.replace(/[^\p{ASCII}\p{No}]/gu, (sign) => sign.normalize('NFKC'));
    if (type === 'date') return this.calendar.read(plain, isMonthFirst);
    return type === 'yesno' ? readYesNo(plain) : readNumber(plain, type, mark);
  }

  /** In a message a mention is a phone number, which must not reach a page. */
  #text(typed: string): string | null | Misfit {
    const { mentions = [] } = this.reading;
    const named = mentions.length > 0 ? withNames(typed, mentions, (person) => this.#people.named(person).name) : typed;
    const text = named
      .replace(/\r\n?/g, '\n')
      .replace(/[^\P{Cc}\n\t]/gu, '')
      .trim();
    return text.length > MAX_TEXT_LENGTH ? new Misfit(misfitPhrases.tooLong(MAX_TEXT_LENGTH)) : text || null;
  }

  async #attempt({ type }: NewColumn, text: string): Promise<Value | null | Misfit> {
    if (type === 'person' && text.trim() && !this.#people.pointedAt(tidy(text))) await this.loadMembers();
    return this.read(type, text);
  }

  async #all<Key>(texts: readonly (readonly [Key, string])[], columnOf: (key: Key) => Column): Promise<NewCells> {
    const cells: Record<number, Value | null> = {};
    for (const [column, text] of texts.map(([key, text]) => [columnOf(key), text] as const)) {
      if (column.id in cells) throw new Refusal(phrases.givenTwice(column.name));
      cells[column.id] = await this.value(column, text);
    }
    return cells;
  }

  async #condition(table: Shape, text: string): Promise<Condition[]> {
    const [, name, sign = '', typed = ''] = CONDITION.exec(text) ?? [];
    if (!name) throw new Refusal(phrases.badCondition(text));
    const column = OWN_FIELDS.find((one) => one.name === name.trim()) ?? findColumn(table, name.trim());
    const field = 'field' in column ? column.field : column.id;
    const is = SIGNS[sign] ?? '=';
    const wanted = typed.trim().replace(/^(["'])(.*)\1$/s, '$2');
    if (is === 'contains') return [{ field, is, value: await this.value({ ...column, type: 'text' }, wanted) }];

    if (column.type === 'date' && is === '=' && this.read('date', wanted) instanceof Misfit) {
      const period = await readPeriod(wanted, this.reading.timeZone, this.reading.now);
      if (period) {
        return [
          { field, is: '>=', value: this.calendar.dayOf(period.from) },
          { field, is: '<=', value: this.calendar.dayOf(period.to - 1) },
        ];
      }
    }
    return [{ field, is, value: await this.value(column, wanted) }];
  }
}

/** "Kemarin" counts from when the message was sent, however long it waited. */
export function readerFor(core: Core, { actor: { chat, person }, request }: Turn): ValueReader {
  const timeZone = core.rules.timeZoneOf(chat);
  return new ValueReader(core, { chat, timeZone, now: request.sentAt, self: person, mentions: request.mentions });
}
