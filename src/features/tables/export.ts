import type { Language } from '../../base/phrase.ts';
import type { OutgoingFile } from '../../chat/channel.ts';
import type { Core } from '../feature.ts';
import { RESERVED } from './columns.ts';
import { type Sheet, type SheetCell, writeXlsx } from './export/xlsx.ts';
import type { TableService } from './service.ts';
import type { Row, Table, User } from './types.ts';
import { Calendar } from './values/dates.ts';
import { formatAuthor, formatNumber } from './values/format.ts';

const MIME = { csv: 'text/csv', xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' };
/** Without it, Excel does not read a CSV as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';
/** A spreadsheet would run it. Apostrophes count too, so that an import can take exactly one off again. */
const FORMULA = /^'*[=+\-@]/;

/** The rows that the user may read, each followed by its number, author and time. People appear by name only. */
export async function exportTable(
  core: Core,
  service: TableService,
  user: User,
  table: Table,
  format: 'csv' | 'xlsx',
  language: Language,
): Promise<OutgoingFile> {
  const calendar = new Calendar(core.rules.timeZoneOf(core.chats.get(table.chatId)), Date.now());
  const cellsOf = ({ cells, number, by, at }: Row): SheetCell[] => [
    ...table.columns.map(({ id }) => {
      const value = cells[id];
      return typeof value === 'object' ? value.name : value;
    }),
    number,
    formatAuthor(by, language),
    calendar.momentOf(at),
  ];
  async function* batches(): AsyncGenerator<SheetCell[][]> {
    for await (const rows of service.scan(user, table.id)) yield rows.map(cellsOf);
  }
  const sheet: Sheet = {
    name: table.name,
    header: [...table.columns.map(({ name }) => name), ...RESERVED],
    types: [...table.columns.map(({ type }) => type), 'number', 'text', 'moment'],
    batches: batches(),
  };
  const bytes = await (format === 'csv' ? writeCsv(sheet) : writeXlsx(sheet));
  return { name: `${table.name}.${format}`, mime: MIME[format], bytes };
}

async function writeCsv({ header, batches }: Sheet): Promise<Buffer> {
  const line = (cells: readonly SheetCell[]): string => `${cells.map(csvCell).join(',')}\r\n`;
  const chunks = [Buffer.from(BYTE_ORDER_MARK + line(header))];
  for await (const rows of batches) chunks.push(Buffer.from(rows.map(line).join('')));
  return Buffer.concat(chunks);
}

function csvCell(cell: SheetCell = ''): string {
  if (typeof cell === 'number') return formatNumber(cell, 'en');
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return /[",;|\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
