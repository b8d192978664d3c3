import { exportTable } from '../../../src/features/tables/export.ts';
import { importTable } from '../../../src/features/tables/import.ts';
import { file } from '../documents/setup.ts';
import { KELAS, startWithTable } from './service-setup.ts';

/** A group in which Ani imports and exports. */
export async function startTransfers() {
  const started = await startWithTable();
  const { parts, service, ani, say, sql } = started;
  async function bring(name, bytes, fileName = 'data.csv') {
    await say('ani', '', { ...KELAS, addressed: false, file: file(fileName, bytes) });
    const request = parts.history.get(sql('SELECT max(message_id) AS id FROM attachments')[0].id);
    const turn = { actor: ani, request, language: 'en', signal: new AbortController().signal, state: (slot) => slot() };
    return (await importTable(parts, service, turn, name, request.attachment)).en;
  }
  /** The columns as `name:type`, and then each row's values. */
  async function contents(name) {
    const { id, columns } = await service.open(ani, name);
    const { rows } = await service.rows(ani, id);
    return [
      columns.map((column) => `${column.name}:${column.type}`),
      ...rows.map(({ cells }) => columns.map((column) => cells[column.id])),
    ];
  }
  const take = async (name, format) => exportTable(parts, service, ani, await service.open(ani, name), format, 'en');
  return { ...started, bring, contents, take };
}
