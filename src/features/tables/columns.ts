import { Refusal } from '../../base/errors.ts';
import { MAX_COLUMNS, MAX_DECIMALS, MAX_DIGITS, MAX_NAME_LENGTH, MAX_TEXT_LENGTH } from './limits.ts';
import { columnPhrases as phrases } from './phrases/core.ts';
import type { Column, ColumnType, Named, NewColumn, Table, Value } from './types.ts';

/** A page gets these beside the columns of each row. */
export const RESERVED = ['id', 'by', 'at'];
const NUMBER = new RegExp(String.raw`^-?\d+(\.\d{1,${MAX_DECIMALS}})?$`);

const FITS: Readonly<Record<ColumnType, (value: Value) => boolean>> = {
  text: (value) => typeof value === 'string' && value.length <= MAX_TEXT_LENGTH,
  number: isExact,
  money: (value) => Number.isInteger(value) && isExact(value),
  date: (value) => typeof value === 'string' && new Date(value).toJSON()?.slice(0, 10) === value,
  yesno: (value) => typeof value === 'boolean',
  person: (value) => isNamed(value) || FITS.text(value),
};

export function fits({ type }: Column, value: Value): boolean {
  return FITS[type](value);
}

export function isNamed(value: unknown): value is Named {
  return typeof value === 'object' && value !== null;
}

export function findColumn({ name: table, columns }: Pick<Table, 'name' | 'columns'>, name: string): Column {
  const column = columns.find((column) => plainName(column.name) === plainName(name));
  if (column) return column;
  const names = columns.map((column) => column.name);
  throw new Refusal(phrases.notFound(name, table, names));
}

export function columnWithId({ columns }: Pick<Table, 'columns'>, id: number): Column {
  const column = columns.find((column) => column.id === id);
  if (!column) throw new Refusal(phrases.gone);
  return column;
}

export function checkColumns(columns: readonly NewColumn[]): void {
  if (columns.length < 1 || columns.length > MAX_COLUMNS) throw new Refusal(phrases.count);
  const seen = new Set<string>();
  for (const { name } of columns) {
    const plain = plainName(name);
    if (!plain || name.length > MAX_NAME_LENGTH || /[=|\p{Cc}\p{Bidi_Control}]/u.test(name))
      throw new Refusal(phrases.badName(name));
    if (RESERVED.includes(name)) throw new Refusal(phrases.reserved(name));
    if (seen.has(plain)) throw new Refusal(phrases.twice(name));
    seen.add(plain);
  }
}

/** Text as it is compared: without regard to case or spacing. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

export function plainName(name: string): string {
  return fold(name.replace(/[_-]/g, ' '));
}

function isExact(value: Value): boolean {
  return typeof value === 'number' && NUMBER.test(`${value}`) && `${value}`.replace(/\D/g, '').length <= MAX_DIGITS;
}
