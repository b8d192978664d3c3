// Finds the table within a sheet, which people surround with a title, totals and signatures.
import { Refusal } from '../../../base/errors.ts';
import { inSlices } from '../../../base/store/slices.ts';
import type { GridRow } from '../../documents/index.ts';
import { plainName, RESERVED } from '../columns.ts';
import { importPhrases as phrases } from '../phrases/transfer.ts';
import type { Column } from '../types.ts';
import { readNumber } from '../values/numbers.ts';
import { BLANK, tidy } from '../values.ts';

/** Rows of titles above a table, and of totals and notes below it. */
export const MARGIN_ROWS = 20;
const CLOSING_ROWS = 3;
/** A column may be named after a day or a year, but not after an amount. */
const LATEST_YEAR = 2200;

const TOTAL = '(?:(?:grand|sub) ?)?(?:total|jumlah|jml|sum|saldo akhir|sisa saldo)';
const BARE_TOTAL = new RegExp(`^${TOTAL}(?: (?:total|semua|seluruhnya|keseluruhan|akhir))? ?[:=]?$`, 'i');
const TOTAL_OF = new RegExp(String.raw`^${TOTAL}\b`, 'i');
const COUNTER = /^(?:no\.?|nomor|nomer|no\.? urut|#)$/i;

export interface Heading {
  /** Of its cell in each row. */
  readonly index: number;
  /** Empty if the file gives none. */
  readonly name: string;
  /** It only counts the rows. */
  readonly isCounter: boolean;
}

export interface Layout {
  readonly headings: readonly Heading[];
  readonly rows: readonly GridRow[];
  /** Titles, totals and notes. */
  readonly skipped: readonly GridRow[];
}

const textsOf = ({ cells }: GridRow): string[] => cells.map((cell) => tidy(`${cell}`));
const filledIn = (row: GridRow): string[] => textsOf(row).filter(Boolean);
/** A number, an amount, a date in digits or a formula. */
const isFigure = (text: string): boolean => /^=|^[-+(]?(?:rp\.? ?)?-?\d[\d.,/:) -]*(?:rb|jt|k|%)?$/i.test(text);

/** `columns` are those of the table that it goes into, if that exists. */
export async function findLayout(
  all: readonly GridRow[],
  columns: readonly Column[] | undefined,
  signal: AbortSignal,
): Promise<Layout> {
  const top = all.slice(0, MARGIN_ROWS);
  const header = columns ? headerNaming(columns, top) : likelyHeader(top);
  const names = textsOf(header);
  // An export ends with these, and has nothing but rows.
  const isExport = names.slice(-RESERVED.length).join() === RESERVED.join();
  const counter = names.findIndex((name) => COUNTER.test(name));
  const body = all.slice(all.indexOf(header) + 1);
  const closing = isExport ? [] : closingRows(body);

  const [rows, skipped]: [GridRow[], GridRow[]] = [[], all.slice(0, all.indexOf(header))];
  const used = new Set<number>();
  await forEachRow(body.slice(0, body.length - closing.length), signal, (row) => {
    const texts = textsOf(row);
    if (!isExport) {
      // A form that was numbered in advance, or a line of dashes.
      if (texts.every((text, index) => (index === counter && names.length > 1 ? /^\d*\.?$/ : BLANK).test(text))) return;
      if (texts.join() === names.join() || isTotal(row, BARE_TOTAL)) return void skipped.push(row);
    }
    if (texts.length > names.length) throw new Refusal(phrases.pastTheHeader(row.number, texts.at(-1) ?? ''));
    for (const [index, text] of texts.entries()) if (text) used.add(index);
    rows.push(row);
  });

  const headings = names
    .slice(0, isExport ? -RESERVED.length : undefined)
    .map((name, index) => ({ index, name, isCounter: index === counter }))
    .filter(({ index, name }) => used.has(index) || (name && !columns));
  return { headings, rows, skipped: [...skipped, ...closing] };
}

export function forEachRow(
  rows: readonly GridRow[],
  signal: AbortSignal,
  visit: (row: GridRow) => void,
): Promise<void> {
  let at = 0;
  return inSlices(signal, (size) => {
    for (const row of rows.slice(at, at + size)) visit(row);
    at += size;
    return at < rows.length;
  });
}

function headerNaming(columns: readonly Column[], top: readonly GridRow[]): GridRow {
  const known = new Set(columns.map(({ name }) => plainName(name)));
  const matches = top.map((row) => filledIn(row).filter((text) => known.has(plainName(asColumnName(text)))).length);
  const header = top[matches.indexOf(Math.max(1, ...matches))];
  if (!header) throw new Refusal(phrases.noKnownHeader(columns.map(({ name }) => name)));
  return header;
}

/** The first row that is about as wide as the table, and no title. */
function likelyHeader(top: readonly GridRow[]): GridRow {
  const widest = Math.max(...top.map((row) => filledIn(row).length));
  const header = top.find((row, index) => {
    const [filled, next] = [filledIn(row), top[index + 1]];
    if (filled.length === widest) return !(widest === 2 && filled[0]?.endsWith(':') && !filled[1]?.endsWith(':'));
    if (filled.length <= widest / 2 || filled.some((text) => /^:|:$/.test(text))) return false;
    return !(next && next.cells.length > row.cells.length && !filledIn(next).some(isFigure));
  });
  const names = header ? filledIn(header) : [];
  const isAmount = (text: string): boolean => Math.abs(Number(readNumber(text, 'money'))) > LATEST_YEAR;
  if (!header || names.every(isFigure) || names.some(isAmount)) throw new Refusal(phrases.noHeader);
  return header;
}

/** The totals at the end, and the words below them. */
function closingRows(body: readonly GridRow[]): GridRow[] {
  const end = body.slice(1).slice(-MARGIN_ROWS);
  const last = end.findLastIndex((row) => filledIn(row).some(isFigure));
  let first = last + 1;
  while (last - first < CLOSING_ROWS - 1 && end[first - 1] && isTotal(end[first - 1], TOTAL_OF)) first--;
  return first > last ? [] : end.slice(first);
}

function isTotal(row: GridRow | undefined, label: RegExp): boolean {
  const [first = '', ...rest] = row ? filledIn(row) : [];
  return label.test(first) && rest.some(isFigure) && rest.every((text) => isFigure(text) || BLANK.test(text));
}

/** Without the signs that commands need. */
export function asColumnName(heading: string): string {
  return tidy(heading.replace(/[=|\p{Cc}]/gu, ' '));
}
