// Rows as a page's script or a program has them: by column name, in JavaScript's own types.
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import type { Language } from '../../../base/phrase.ts';
import type { Core } from '../../feature.ts';
import type { Visit } from '../../sites/index.ts';
import { findColumn, isNamed, RESERVED } from '../columns.ts';
import { MAX_DECIMALS } from '../limits.ts';
import { valuePhrases } from '../phrases/values.ts';
import type { TableService } from '../service.ts';
import type { Column, ColumnType, NewCells, Row, Table, User, Value, WriteOptions, Written } from '../types.ts';
import { formatAuthor, ValueReader } from '../values.ts';
import { asTyped, inert } from './inert.ts';

/** About what a visitor who stops reading holds on to. */
const PART_LENGTH = 32_000;
/** So that a page never prints "null" for a name. */
const EMPTY: Readonly<Record<ColumnType, Value | null>> = {
  text: '',
  person: '',
  date: '',
  yesno: false,
  number: null,
  money: null,
};

const scalar = v.union([v.string(), v.number(), v.boolean()]);
/** Pairs, since a column may have any name. */
const givenValues = v.array(
  v.tuple([v.string(), v.nullish(v.union([scalar, v.array(scalar), v.strictObject({ name: v.string() })]))]),
);
export type GivenValues = v.InferOutput<typeof givenValues>;

const rowNumber = v.pipe(v.number(), v.safeInteger());
export const rowWrite = v.variant('verb', [
  v.object({ verb: v.literal('add'), values: givenValues }),
  v.object({ verb: v.literal('update'), id: rowNumber, values: givenValues }),
  v.object({ verb: v.literal('remove'), id: rowNumber }),
]);
export type RowWrite = v.InferOutput<typeof rowWrite>;

export interface PageRow {
  readonly values: Readonly<Record<string, Value | null>>;
  readonly mine: boolean;
}

export interface Part {
  readonly rows: readonly PageRow[];
  /** What to ask for next, unless these were the last. */
  readonly after: number | undefined;
}

export async function visitorOf(visit: Visit): Promise<User> {
  const person = await visit.person();
  const onSite = { siteId: visit.site.id, key: visit.visitor };
  return person ? { kind: 'signed-in', person, ...onSite } : { kind: 'visitor', ...onSite };
}

export function toPage(
  user: User,
  { columns }: Table,
  { number, by, at, cells, isOwn }: Row,
  language: Language,
): PageRow {
  // A program compares and exports text, so it needs it exactly as it is stored.
  const guarded = user.kind === 'program' ? String : inert;
  const values = columns.map(({ id, name, type }) => {
    const value = cells[id] ?? EMPTY[type];
    const plain = isNamed(value) ? value.name : value;
    return [name, typeof plain === 'string' ? guarded(plain) : plain];
  });
  const stamp = { id: number, by: guarded(formatAuthor(by, language)), at: new Date(at).toISOString() };
  return { values: { ...stamp, ...Object.fromEntries(values) }, mine: isOwn };
}

/** The next rows after number `after`. Each part checks the user's rights anew. */
export async function partOf(
  service: TableService,
  user: User,
  id: number,
  after: number,
  language: Language,
): Promise<Part> {
  const found = await service.rowsAfter(user, id, after);
  const rows: PageRow[] = [];
  let length = 0;
  for (const row of found.rows) {
    const sent = toPage(user, found.table, row, language);
    rows.push(sent);
    length += JSON.stringify(sent).length;
    if (length > PART_LENGTH) return { rows, after: row.number };
  }
  return { rows, after: found.isLast ? undefined : found.rows.at(-1)?.number };
}

export function visitorsReader(core: Core, table: Table, user: User): ValueReader {
  const chat = core.chats.get(table.chatId);
  const self = user.kind === 'visitor' ? undefined : user.person;
  return new ValueReader(core, { chat, timeZone: core.rules.timeZoneOf(chat), now: Date.now(), self, isPublic: true });
}

export async function applyWrite(
  service: TableService,
  reader: ValueReader,
  user: User,
  table: Table,
  asked: RowWrite,
  options: WriteOptions,
): Promise<Written> {
  if (asked.verb === 'remove') return service.remove(user, table.id, [asked.id], options);
  const cells = await fromPage(reader, table, asked.values);
  if (asked.verb === 'add') return service.add(user, table.id, [cells], options);
  return service.update(user, table.id, asked.id, cells, options);
}

/** A row's own fields are passed over, so that a page can send back a row that it was given. */
export async function fromPage(reader: ValueReader, table: Table, given: GivenValues): Promise<NewCells> {
  const cells: Record<number, Value | null> = {};
  for (const [name, value] of given) {
    if (RESERVED.includes(name)) continue;
    const column = findColumn(table, name);
    if (column.id in cells) throw new Refusal(valuePhrases.givenTwice(column.name));
    cells[column.id] = await readValue(reader, column, value ?? '');
  }
  return cells;
}

async function readValue(
  reader: ValueReader,
  column: Column,
  value: NonNullable<GivenValues[number][1]>,
): Promise<Value | null> {
  const { type } = column;
  // As text, 1.234 could be taken for thousands. The rounding is for sums such as 0.1 + 0.2.
  if (typeof value === 'number' && (type === 'number' || type === 'money')) return Number(value.toFixed(MAX_DECIMALS));
  if (typeof value === 'number' && type === 'date' && value > 1e11 && value < 1e13) return reader.calendar.dayOf(value);
  // What a ticked box sends.
  if (value === 'on' && type === 'yesno') return true;
  const text = Array.isArray(value) ? value.join(', ') : typeof value === 'object' ? value.name : String(value);
  return reader.value(column, asTyped(text));
}
