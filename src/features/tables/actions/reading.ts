import { Refusal } from '../../../base/errors.ts';
import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';
import { columnWithId } from '../columns.ts';
import { inEach, readingPhrases as phrases } from '../phrases/actions.ts';
import { usages } from '../phrases/usages.ts';
import type { Column, ColumnType, Field, Row, Table, Total, TotalsQuery } from '../types.ts';
import { formatAuthor, formatSum, formatValue } from '../values.ts';
import { describeChange, listRows, oneLine, shorten } from './layout.ts';
import { columnNamed, fieldNamed, Question } from './question.ts';
import { choiceOf } from './typed.ts';
import { type Context, misuse, type TableVerb, untrusted } from './verb.ts';

const PER_PAGE = { rows: 20, cells: 150, groups: 40, names: 100, changes: 10 };
const IN_HISTORY = { rows: 2, cellLength: 60 };
const KEY_LENGTH = 60;
const SPANS = { day: ['hari'], month: ['bulan'], year: ['tahun'] };

export const show: TableVerb = {
  also: ['lihat', 'tampilkan'],
  usage: usages.show,
  needs: 'membership',
  async run(context, table) {
    const { service, user, call } = context;
    const question = new Question(context, table);
    const order = question.clause('sort');
    const sort = order
      ? { field: fieldNamed(table, order.replace(/^-/, '')), descending: order[0] === '-' }
      : undefined;
    const { filter, understood } = await question.filter({ maySearch: true });
    const limit = Math.min(PER_PAGE.rows, Math.floor(PER_PAGE.cells / table.columns.length));
    const offset = (question.page - 1) * limit;
    const { rows, count } = await service.rows(user, table.id, { ...filter, sort, offset, limit });
    const footer = pager('show', table, question, count, limit);
    const money = table.may.read && count > 1 ? ofType(table, 'money') : [];
    const total = money.length > 0 && (await service.totals(user, table.id, { ...filter, columns: idsOf(money) }));
    const isStamped = call.via === 'tool' || table.onePerPerson || count === 1;
    const stamp = stamper(context);
    return untrusted(
      joinPhrases([
        phrases.heading(table.name, phrases.rows(count), understood),
        !table.may.read && phrases.ownOnly,
        count > 0 && listRows(table, rows, (row) => isStamped && joinPhrases([verbatim('—'), stamp(row)], ' ')),
        total && phrases.total(sumsOf(money, total)),
        table.rowCount === 0 && table.may.add && phrases.howToAdd(table),
        footer,
      ]),
    );
  },
};

export const sum: TableVerb = {
  also: ['total', 'jumlah', 'hitung'],
  usage: usages.sum,
  needs: 'read',
  async run(context, table) {
    const question = new Question(context, table);
    const by = question.clause('by');
    const named = question.leadingColumns();
    const columns = named.length > 0 ? named : [...ofType(table, 'money'), ...ofType(table, 'number')];
    const grouping = by === undefined ? undefined : groupingOf(table, by);
    const { filter, understood } = await question.filter();
    const totals = await context.service.totals(context.user, table.id, {
      ...filter,
      ...grouping,
      columns: idsOf(columns),
    });
    const footer = pager('sum', table, question, totals.groups.length, PER_PAGE.groups);
    const keyType = grouping ? typeOf(table, grouping.groupBy) : 'text';
    const lines = pageOf(totals.groups, question.page, PER_PAGE.groups).map((group) => {
      const key = inEach((language) => oneLine(formatValue(keyType, shorten(group.key, KEY_LENGTH), language)) || '–');
      return phrases.group(key, columns.length > 0 && sumsOf(columns, group, columns.length > 1), group.count);
    });
    return untrusted(
      joinPhrases([
        phrases.heading(table.name, phrases.rows(totals.count), understood),
        ...lines,
        totals.groupCount > totals.groups.length && phrases.moreGroups(totals.groupCount - totals.groups.length),
        columns.length > 0 && phrases.total(sumsOf(columns, totals)),
        footer,
      ]),
    );
  },
};

export const missing: TableVerb = {
  also: ['belum'],
  usage: usages.missing,
  needs: 'read',
  async run(context, table) {
    const { core, service, user, call } = context;
    const question = new Question(context, table);
    const typed = question.clause('by');
    const by = typed === undefined ? undefined : fieldNamed(table, typed);
    if (by === 'at' || by === 'number') throw misuse(usages.missing);
    const { filter, understood } = await question.filter();
    const found = await service.missing(user, table.id, { ...filter, by });
    const names = found.people
      .filter(({ name }) => name?.normalize('NFKC').match(/\p{L}/u))
      .map((person) => core.memberNames.nameOf(call.turn.actor.chat, person));
    const count = found.people.length + found.neverMet;
    const footer = pager('missing', table, question, names.length, PER_PAGE.names);
    return joinPhrases([
      phrases.heading(table.name, phrases.lacking(count, found.memberCount), understood),
      ...pageOf(names, question.page, PER_PAGE.names).map((name) => verbatim(`- ${name}`)),
      count > names.length && phrases.unnamed(count - names.length),
      found.by === 'by' && phrases.byAuthor,
      found.unmatched > 0 && phrases.unmatched(found.unmatched),
      footer,
    ]);
  },
};

export const history: TableVerb = {
  also: ['riwayat'],
  usage: usages.history,
  needs: 'membership',
  async run(context, table) {
    const { page, asked } = new Question(context, table);
    if (asked) throw misuse(usages.history);
    const size = PER_PAGE.changes;
    const changes = await context.service.history(context.user, table.id, {
      offset: (page - 1) * size,
      limit: size + 1,
    });
    if (changes.length === 0) return phrases.noChanges(table.name);
    const stamp = stamper(context);
    const entries = changes
      .slice(0, size)
      .map((change) =>
        joinPhrases([
          phrases.entry(change, stamp(change)),
          describeChange(table, change, IN_HISTORY.rows, IN_HISTORY.cellLength),
        ]),
      );
    const next = changes.length > size && phrases.next('history', table.name, '', page + 1);
    return untrusted(joinPhrases([phrases.history(table.name), ...entries, next], '\n\n'));
  },
};

function pageOf<Item>(items: readonly Item[], page: number, size: number): Item[] {
  return items.slice((page - 1) * size, page * size);
}

/** Says where the reader is and how to go on. Refuses a page past the last. */
function pager(
  verb: 'show' | 'sum' | 'missing',
  { name }: Table,
  { page, asked }: Question,
  count: number,
  size: number,
): Phrase | false {
  const pages = Math.max(1, Math.ceil(count / size));
  if (page > pages) throw new Refusal(phrases.lastPage(pages));
  const next = page < pages && phrases.next(verb, name, asked, page + 1);
  return pages > 1 && joinPhrases([phrases.page(page, pages), next], ' ');
}

/** Who did it and when, by the chat's clock. */
function stamper({ core, call }: Context): (deed: Pick<Row, 'by' | 'at'>) => Phrase {
  const timeZone = core.rules.timeZoneOf(call.turn.actor.chat);
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return ({ by, at }) => {
    const [day, time] = clock.format(at).split(' ');
    return phrases.stamp(
      inEach((language) => formatAuthor(by, language)),
      inEach((language) => `${formatValue('date', day, language)} ${time}`),
    );
  };
}

/** `by month` goes by the first date column, or else by when rows were added. */
function groupingOf(table: Table, name: string): Pick<TotalsQuery, 'per'> & { groupBy: Field } {
  const per = columnNamed(table, name) ? undefined : choiceOf(SPANS, name);
  return per ? { per, groupBy: ofType(table, 'date')[0]?.id ?? 'at' } : { groupBy: fieldNamed(table, name) };
}

function typeOf(table: Table, field: Field): ColumnType {
  if (typeof field === 'number') return columnWithId(table, field).type;
  return ({ by: 'person', at: 'date', number: 'number' } as const)[field];
}

function sumsOf(columns: readonly Column[], { sums }: Total, withNames = true): Phrase {
  return inEach((language) =>
    columns
      .map(({ name, type }, index) => `${withNames ? `${name}: ` : ''}${formatSum(type, sums[index] ?? '0', language)}`)
      .join(' · '),
  );
}

const ofType = ({ columns }: Table, wanted: ColumnType): Column[] => columns.filter(({ type }) => type === wanted);
const idsOf = (columns: readonly Column[]): number[] => columns.map(({ id }) => id);
