// Runs confined: reads the member's CSV or XLSX from `in`. Leaves a line of JSON in `out` that is a `GridOutcome`, and
// then one for each `GridRow`, so that the bot can take them a few at a time.
import { readFileSync, writeFileSync } from 'node:fs';
import type { GridOutcome, GridRow } from '../outcome.ts';
import { readCsv } from './csv.ts';
import { formatOf } from './formats.ts';
import { OfficeFile } from './office.ts';
import { Unreadable } from './section.ts';
import { sheetsOf } from './xlsx.ts';

/** Far more than any table has, but few enough that a row is read in a moment. */
const MAX_CELLS = 200;
const MAX_CELL_LENGTH = 2_000;
const MAX_SHEET_NAME = 100;

const [, , extension = '', wantedSheet = '', maxRows = '0'] = process.argv;
let lines: string[] = [];

function take({ number, cells }: GridRow): void {
  const filled = [...cells.entries()].filter(([, cell = '']) => `${cell}`.trim());
  const [last] = filled.at(-1) ?? [];
  if (last === undefined) return;
  if (lines.length >= Number(maxRows)) throw new Unreadable('tooManyRows');
  if (last >= MAX_CELLS || filled.some(([, cell]) => `${cell}`.length > MAX_CELL_LENGTH)) {
    throw new Unreadable('rowTooLarge', number);
  }
  lines.push(JSON.stringify({ number, cells: Array.from(cells.slice(0, last + 1), (cell = '') => cell) }));
}

async function read(bytes: Buffer): Promise<GridOutcome> {
  const format = formatOf(bytes, extension);
  if (format === 'pdf') throw new Unreadable('noGrid');
  if (format === 'text') {
    readCsv(bytes, take);
    return { otherSheets: 0 };
  }
  const office = await OfficeFile.open(bytes);
  const main = await office.mainPart();
  if (!main?.match(/^xl\/.*\.xml$/)) throw new Unreadable('noGrid');
  const sheets = (await sheetsOf(office, main)).filter(({ isHidden }) => !isHidden);
  const wanted = sheets.filter(({ name }) => JSON.stringify(name).toLowerCase() === wantedSheet.toLowerCase());
  let best: { name: string; lines: string[] } | undefined;
  for (const { name, rows } of wanted.length > 0 ? wanted : sheets) {
    let wideRows = 0;
    for (const row of await rows()) {
      take({ ...row, cells: row.cells.map(({ value }) => value) });
      if (row.cells.filter(Boolean).length > 1) wideRows += 1;
    }
    // A cover or a note may come before the table.
    const found = lines.splice(0);
    if (wideRows > 1 || found.length > (best?.lines.length ?? 0)) best = { name, lines: found };
    if (wideRows > 1) break;
  }
  if (!best) throw new Unreadable('empty');
  lines = best.lines;
  return { sheet: best.name.slice(0, MAX_SHEET_NAME), otherSheets: sheets.length - 1 };
}

const outcome = await read(readFileSync('in')).catch((error: unknown): GridOutcome => {
  lines = [];
  return error instanceof Unreadable ? { problem: error.problem, row: error.row } : { problem: 'broken' };
});
writeFileSync('out', [JSON.stringify(outcome), ...lines].join('\n'));
process.exit(0);
