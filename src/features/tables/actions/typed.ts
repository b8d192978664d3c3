// Reads a table's commands as phones and models send them.
import { Refusal } from '../../../base/errors.ts';
import { commandPhrases } from '../phrases/actions.ts';
import { COLUMN_TYPES, type ColumnType, type NewColumn, type Table } from '../types.ts';

type Shape = Pick<Table, 'columns'>;

export const QUOTED = '"[^"]*"|“[^“”]*”';
const WORD = String.raw`\p{L}[\p{L}\p{N}_-]*`;
const COLUMN = new RegExp(String.raw`(${QUOTED}|[^\s:]+)(?: ?: ?(\S+))?`, 'g');
const ASSIGNMENT = /^\p{L}[\p{L}\p{N} _-]{0,40}=/u;

const TYPE_WORDS: Readonly<Record<ColumnType, readonly string[]>> = {
  text: ['teks', 'string'],
  number: ['angka', 'nomor'],
  money: ['uang', 'rupiah', 'rp'],
  date: ['tanggal', 'tgl'],
  yesno: ['yatidak', 'ya/tidak', 'yes/no', 'centang', 'boolean'],
  person: ['orang', 'anggota', 'member'],
};

export function unquote(text: string): string {
  return text.trim().replace(/^["“]([^"“”]*)["”]$/, '$1');
}

/** The first word or quotation, and what follows it, line breaks included. */
export function shift(text: string): [first: string, rest: string] {
  const [taken = '', first = ''] = new RegExp(String.raw`^\s*(${QUOTED}|\S*)`).exec(text) ?? [];
  return [unquote(first), text.slice(taken.length)];
}

/** Which of the choices a word is, by its English name or one of its others. */
export function choiceOf<Choice extends string>(
  choices: Readonly<Record<Choice, readonly string[]>>,
  typed: string,
): Choice | undefined {
  const word = typed.trim().toLowerCase();
  return (Object.keys(choices) as Choice[]).find((choice) => choice === word || choices[choice].includes(word));
}

/** `3` or `#3`. */
export function numberOf(text: string): number | undefined {
  return /^#?\d{1,9}$/.test(text.trim()) ? Number(text.replace('#', '')) : undefined;
}

/** A pattern for the table's column names as `findColumn` takes them, longest first. */
export function columnPattern({ columns }: Shape): string {
  return columns
    .map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/[\s_-]+/g, '[ _-]+'))
    .sort((a, b) => b.length - a.length)
    .join('|');
}

/** `nama jumlah:money "harga satuan":money`. Between commas or bars, a name needs no quotes. */
export function readColumns(text: string): NewColumn[] {
  const parts = text.match(new RegExp(`(?:${QUOTED}|[^,|])+`, 'g')) ?? [];
  return parts.flatMap((part) => {
    const words = part.replace(/\s+/g, ' ').trim();
    const whole = parts.length > 1 ? /^([^:"“]+?)(?: ?: ?([^\s:]+))?$/.exec(words) : null;
    return (whole ? [whole] : [...words.matchAll(COLUMN)]).map(([, name = '', typed = 'text']) => {
      const type = choiceOf(TYPE_WORDS, typed);
      if (!type) throw new Refusal(commandPhrases.unknownType(typed, COLUMN_TYPES));
      return { name: unquote(name), type };
    });
  });
}

/** `\|` is a bar within a value. */
export function splitAtBars(text: string): string[] {
  return text.split(/(?<!\\)\|/).map((part) => part.replaceAll('\\|', '|').trim());
}

/** Cuts before each name that one of the signs follows, except within quotes. */
export function splitAtNames(text: string, table: Shape, signs: string): string[] {
  const start = new RegExp(String.raw`${QUOTED}|(?<=\s|^)(${columnPattern(table)}|${WORD}) ?(?:${signs})`, 'giu');
  const cuts = [0, ...[...text.matchAll(start)].flatMap((match) => (match[1] ? match.index : []))];
  return cuts.map((from, index) => text.slice(from, cuts[index + 1]).trim()).filter(Boolean);
}

/** `a=1 b=2` or `a=1 | b=2`. Undefined if a part is no assignment. */
export function readAssignments(text: string, table: Shape): [column: string, value: string][] | undefined {
  const barred = splitAtBars(text);
  const parts = barred.length > 1 ? barred.filter(Boolean) : splitAtNames(barred.join(''), table, '=');
  if (parts.length === 0 || !parts.every((part) => part.indexOf('=') > 0)) return undefined;
  return parts.map((part) => [unquote(part.slice(0, part.indexOf('='))), unquote(part.slice(part.indexOf('=') + 1))]);
}

/** Whether a row names its columns. One whose names are all misspelt does too, or they would be stored as text. */
export function namesColumns(row: string, table: Shape): boolean {
  const parts = splitAtBars(row);
  const known = new RegExp(`^["“]?(?:${columnPattern(table)})["”]? ?=`, 'iu');
  return known.test(row.trim()) || (parts.length > 1 && parts.every((part) => ASSIGNMENT.test(part)));
}

/** A line is a row in a list that starts below the command, or if each looks like one. Otherwise a value has several lines. */
export function splitRows(text: string, table: Shape): string[] {
  const lines = text.split(/\r?\n/);
  const filled = lines.filter((line) => line.trim());
  const isRow = (line: string): boolean =>
    table.columns.length === 1 || line.includes('|') || namesColumns(line, table);
  const isList = !lines[0]?.trim() || filled.every(isRow);
  return isList ? filled : [text];
}
