// Rows and changes as lines that read well on a phone.
import { joinPhrases, type Language, type Phrase, verbatim } from '../../../base/phrase.ts';
import { clip, withoutLastDigits } from '../../../base/text.ts';
import { inEach, changePhrases as phrases } from '../phrases/actions.ts';
import type { Change, Difference, Row, Table, Value } from '../types.ts';
import { formatRow, formatValue } from '../values.ts';

/** Of the rows in one answer. */
const MOST_CHARACTERS = 3_500;
const CELL_LENGTHS = [300, 100, 40];
/** With more, nobody can tell a value's column from a heading. */
const MOST_UNDER_A_HEADING = 5;

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ');
}

/** A cut never leaves part of a phone number, which the filter would miss. */
export function shorten<Cell extends Value | null>(value: Cell, length: number): Cell | string {
  return typeof value === 'string' && value.length > length ? `${withoutLastDigits(clip(value, length))}…` : value;
}

function shortened(row: Row, length: number): Row {
  const cells = Object.entries(row.cells).map(([id, value]) => [id, shorten(value, length)]);
  return { ...row, cells: Object.fromEntries(cells) };
}

/** Shortens long texts only as far as the answer needs. */
function fitted(write: (cellLength: number) => Phrase): Phrase {
  let lines = write(Infinity);
  for (const length of CELL_LENGTHS) if (lines.en.length > MOST_CHARACTERS) lines = write(length);
  return lines;
}

/** `note` follows each row. */
export function listRows(table: Table, rows: readonly Row[], note: (row: Row) => Phrase | false): Phrase {
  const { columns } = table;
  if (rows.length === 1) return joinPhrases(rows.map((row) => joinPhrases([formatRow(table, row), note(row)], ' ')));
  const isNarrow = columns.length <= MOST_UNDER_A_HEADING;
  const values = ({ cells }: Row, language: Language): string =>
    oneLine(columns.map(({ id, type }) => formatValue(type, cells[id], language) || '–').join(' · '));
  const line = (row: Row): Phrase =>
    isNarrow ? inEach((language) => `#${row.number} ${values(row, language)}`) : formatRow(table, row);
  return fitted((length) =>
    joinPhrases([
      isNarrow && verbatim(columns.map(({ name }) => name).join(' · ')),
      ...rows.map((row) => joinPhrases([line(shortened(row, length)), note(row)], ' ')),
    ]),
  );
}

/** What a change did, with up to `most` of its rows as they are stored. */
export function describeChange(table: Table, change: Change, most = Infinity, cellLength?: number): Phrase {
  if (change.column) return describeColumn(change.column);
  const shown = change.rows.slice(0, most);
  const write = (length: number): Phrase =>
    joinPhrases([
      ...shown.map(({ before, after }) =>
        describeRow(table, { before: before && shortened(before, length), after: after && shortened(after, length) }),
      ),
      change.rowCount > shown.length && phrases.moreRows(change.rowCount - shown.length),
    ]);
  if (cellLength) return write(cellLength);
  return shown.length === 1 ? write(Infinity) : fitted(write);
}

function describeRow(table: Table, { before, after }: Difference<Row>): Phrase | undefined {
  if (!after) return before && phrases.removed(formatRow(table, before));
  if (!before) return phrases.added(formatRow(table, after));
  const changed = table.columns.filter(
    ({ id }) => JSON.stringify(before.cells[id]) !== JSON.stringify(after.cells[id]),
  );
  const was = inEach((language) =>
    oneLine(
      changed
        .map(({ id, name, type }) => `${name}: ${formatValue(type, before.cells[id], language) || '–'}`)
        .join(' · '),
    ),
  );
  return joinPhrases([phrases.changed(formatRow(table, after)), changed.length > 0 && phrases.was(was)], ' ');
}

function describeColumn({ before, after }: NonNullable<Change['column']>): Phrase {
  if (before && after) return phrases.columnRenamed(before.name, after.name);
  return after ? phrases.columnAdded(after) : phrases.columnRemoved(before?.name ?? '');
}
