import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Refusal } from '../../base/errors.ts';
import { columnWithId } from './columns.ts';
import { compare, fieldReader, identityOf, isUnfiltered, matching, type SortKey, sortKeyOf } from './filter.ts';
import { MAX_DECIMALS, MAX_GROUPS, MAX_ROWS_AT_ONCE } from './limits.ts';
import { columnPhrases } from './phrases/core.ts';
import type { Decimal, FoundRows, Row, RowQuery, Total, Totals, TotalsQuery, Value } from './types.ts';
import type { View } from './view.ts';

const GROUPS_AT_ONCE = 1_000;
const DATE_LENGTHS = { day: 10, month: 7, year: 4 };

/** Sums are kept in millionths, as whole numbers of any size. */
interface Tally {
  count: number;
  readonly sums: bigint[];
}

interface Group extends Tally {
  readonly key: Value | null;
  readonly order: SortKey;
}

export async function findRows(view: View, query: RowQuery): Promise<Omit<FoundRows, 'table'>> {
  const { field, descending = false } = query.sort ?? { field: 'number' };
  const offset = Math.max(0, query.offset ?? 0);
  const limit = Math.max(0, Math.min(query.limit ?? MAX_ROWS_AT_ONCE, MAX_ROWS_AT_ONCE));
  if (field === 'number' && isUnfiltered(query) && !view.isPartial) {
    const count = view.table.rowCount;
    return { rows: offset < count ? view.rows(view.numbers(offset, limit, descending)) : [], count };
  }

  const read = field === 'at' ? ({ at }: Row) => at : fieldReader(view, field);
  let best: { key: SortKey; number: number }[] = [];
  let count = 0;
  for await (const rows of matching(view, query)) {
    count += rows.length;
    best = [...best, ...rows.map((row) => ({ key: sortKeyOf(read(row)), number: row.number }))]
      .sort((a, b) => compare(a.key, b.key, descending) || compare(a.number, b.number, descending))
      .slice(0, offset + limit);
  }
  return { rows: view.rows(best.slice(offset).map(({ number }) => number)), count };
}

export async function totalsOf(view: View, query: TotalsQuery): Promise<Totals> {
  const { columns, groupBy, per = 'day' } = query;
  for (const { name, type } of columns.map((id) => columnWithId(view.table, id)))
    if (type !== 'number' && type !== 'money') throw new Refusal(columnPhrases.cannotSum(name));
  const read = groupBy === undefined ? undefined : fieldReader(view, groupBy);
  const isByDate = groupBy === 'at' || view.table.columns.some(({ id, type }) => id === groupBy && type === 'date');
  const emptyTally = (): Tally => ({ count: 0, sums: columns.map(() => 0n) });
  const all = emptyTally();
  const groups = new Map<SortKey, Group>();

  for await (const rows of matching(view, query)) {
    for (const row of rows) {
      const amounts = columns.map((id) => toMillionths(Number(row.cells[id] ?? 0)));
      addTo(all, amounts);
      if (!read) continue;
      const value = read(row);
      const key = isByDate && typeof value === 'string' ? value.slice(0, DATE_LENGTHS[per]) : value;
      const group = groups.get(identityOf(key)) ?? { key, order: sortKeyOf(key), ...emptyTally() };
      groups.set(identityOf(key), group);
      addTo(group, amounts);
    }
  }
  const first = await firstOf(
    [...groups.values()],
    (a, b) => (isByDate ? 0 : bySize(a, b)) || compare(a.order, b.order),
  );
  return {
    ...toTotal(all),
    groups: first.map((group) => ({ key: group.key, ...toTotal(group) })),
    groupCount: groups.size,
  };
}

async function firstOf(groups: readonly Group[], order: (a: Group, b: Group) => number): Promise<Group[]> {
  let first: Group[] = [];
  for (let start = 0; start < groups.length; start += GROUPS_AT_ONCE) {
    await yieldToOthers();
    first = [...first, ...groups.slice(start, start + GROUPS_AT_ONCE)].sort(order).slice(0, MAX_GROUPS);
  }
  return first;
}

function bySize(a: Tally, b: Tally): number {
  return Number((b.sums[0] ?? 0n) - (a.sums[0] ?? 0n)) || b.count - a.count;
}

function addTo(tally: Tally, amounts: readonly bigint[]): void {
  tally.count += 1;
  for (const [index, amount] of amounts.entries()) tally.sums[index] = (tally.sums[index] ?? 0n) + amount;
}

function toTotal({ count, sums }: Tally): Total {
  return { count, sums: sums.map(toDecimal) };
}

/** From its digits, since multiplying a float would round. */
function toMillionths(value: number): bigint {
  const [whole = '', fraction = ''] = String(value).split('.');
  return BigInt(whole + fraction.padEnd(MAX_DECIMALS, '0'));
}

function toDecimal(millionths: bigint): Decimal {
  const digits = String(millionths < 0n ? -millionths : millionths).padStart(MAX_DECIMALS + 1, '0');
  const fraction = digits.slice(-MAX_DECIMALS).replace(/0+$/, '');
  return `${millionths < 0n ? '-' : ''}${digits.slice(0, -MAX_DECIMALS)}${fraction && `.${fraction}`}` as Decimal;
}
