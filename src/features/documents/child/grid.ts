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

const [, , extension = '', wantedSheet = '', maxRows = '0'] = process.argv;
const lines: string[] = [];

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
  for (const sheet of [...wanted, ...sheets]) {
    for (const row of await sheet.rows()) take({ ...row, cells: row.cells.map(({ value }) => value) });
    if (lines.length > 0) return { sheet: sheet.name.slice(0, 100), otherSheets: sheets.length - 1 };
  }
  throw new Unreadable('empty');
}

const outcome = await read(readFileSync('in')).catch((error: unknown): GridOutcome => {
  lines.length = 0;
  return error instanceof Unreadable ? { problem: error.problem, row: error.row } : { problem: 'broken' };
});
writeFileSync('out', [JSON.stringify(outcome), ...lines].join('\n'));
process.exit(0);
