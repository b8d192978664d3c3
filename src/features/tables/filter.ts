import { Refusal } from '../../base/errors.ts';
import type { Period } from '../../chat/wording/periods.ts';
import { columnWithId, fold, isNamed } from './columns.ts';
import { MAX_CONDITIONS } from './limits.ts';
import { columnPhrases } from './phrases/core.ts';
import type { Condition, Field, Filter, Row, Value } from './types.ts';
import type { View } from './view.ts';

type Test = (row: Row) => boolean;
export type SortKey = string | number | null;

/** Every time zone's day begins at a multiple of it. */
const QUARTER_HOUR_MS = 900_000;

/** The rows that meet the filter, in batches. */
export async function* matching(view: View, { where = [], period, search = '' }: Filter): AsyncGenerator<Row[]> {
  if (where.length > MAX_CONDITIONS) throw new Refusal(columnPhrases.tooManyConditions);
  const tests = where.map((condition) => meets(view, condition));
  if (period) tests.push(isWithin(view, period));
  if (search.trim()) tests.push(holdsWords(search));
  for await (const rows of view.batches()) yield rows.filter((row) => tests.every((test) => test(row)));
}

export function isUnfiltered({ where = [], period, search = '' }: Filter): boolean {
  return where.length === 0 && !period && !search.trim();
}

export function fieldReader({ table, timeZone }: View, field: Field): (row: Row) => Value | null {
  if (field === 'number') return ({ number }) => number;
  if (field === 'by') return ({ by }) => (isNamed(by) ? by : null);
  if (field === 'at') {
    const dayOf = dayReader(timeZone);
    return ({ at }) => dayOf(at);
  }
  const empty = columnWithId(table, field).type === 'yesno' ? false : null;
  return ({ cells }) => cells[field] ?? empty;
}

/** Alike for values that count as equal. */
export function identityOf(value: Value | null): SortKey {
  return isNamed(value) ? value.id : sortKeyOf(value);
}

export function sortKeyOf(value: Value | null): SortKey {
  if (value === null) return null;
  return typeof value === 'string' || isNamed(value) ? fold(textOf(value)) : Number(value);
}

/** Empty cells come last either way. */
export function compare(a: SortKey, b: SortKey, descending = false): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a === b ? 0 : a < b === descending ? 1 : -1;
}

function meets(view: View, { field, is, value }: Condition): Test {
  const read = fieldReader(view, field);
  if (is === '=' || is === '!=') {
    const wanted = identityOf(value);
    return (row) => (identityOf(read(row)) === wanted) === (is === '=');
  }
  if (is === 'contains') {
    const wanted = fold(textOf(value));
    return (row) => fold(textOf(read(row))).includes(wanted);
  }
  const bound = sortKeyOf(value);
  const orders = { '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1] }[is];
  return (row) => {
    const key = sortKeyOf(read(row));
    return key !== null && bound !== null && orders.includes(compare(key, bound));
  };
}

function isWithin({ table, timeZone }: View, { from, to }: Period): Test {
  const column = table.columns.find(({ type }) => type === 'date');
  const dayOf = dayReader(timeZone);
  const [first, last] = [dayOf(from), dayOf(to - 1)];
  return ({ cells, at }) => {
    const day = column && cells[column.id];
    return typeof day === 'string' ? day >= first && day <= last : at >= from && at < to;
  };
}

function holdsWords(search: string): Test {
  // Amounts are shown as Rp15.000, so that is how people look for them.
  const words = [...new Set(fold(search).split(' '))].map((word) => ({
    word,
    digits: /^(rp)?\d{1,3}([.,]\d{3})+$/.test(word) ? word.replace(/\D/g, '') : word,
  }));
  if (words.length > MAX_CONDITIONS) throw new Refusal(columnPhrases.tooManyConditions);
  return ({ cells }) => {
    const text = fold(Object.values(cells).map(textOf).join(' '));
    return words.every(({ word, digits }) => text.includes(word) || text.includes(digits));
  };
}

function textOf(value: Value | null): string {
  if (value === null || typeof value === 'boolean') return '';
  return isNamed(value) ? value.name : String(value);
}

/** Gives `YYYY-MM-DD`, which is how Sweden writes a date. */
function dayReader(timeZone: string): (time: number) => string {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone });
  let [quarter, day] = [Number.NaN, ''];
  return (time) => {
    const next = Math.floor(time / QUARTER_HOUR_MS);
    if (next !== quarter) [quarter, day] = [next, format.format(time)];
    return day;
  };
}
