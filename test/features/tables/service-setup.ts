import { tablesFeature, userOf } from '../../../src/features/tables/index.ts';
import { startBot } from '../../support/bot.ts';

export const KELAS = { group: 'kelas' };
export const [NAMA, JUMLAH, TANGGAL, LUNAS, CATATAN, BERAT] = [1, 2, 3, 4, 5, 6];
const COLUMNS = Object.entries({
  nama: 'person',
  jumlah: 'money',
  tanggal: 'date',
  lunas: 'yesno',
  catatan: 'text',
  berat: 'number',
}).map(([name, type]) => ({ name, type }));

/** The service of a started bot, and its playground's people as users. */
export function serviceOf(started) {
  const { parts } = started.bot;
  async function member(name, place = KELAS) {
    await started.say(name, '/ping', place);
    const [{ sender_id, chat_id }] = started.sql(
      'SELECT sender_id, chat_id FROM messages WHERE sender_id NOT NULL ORDER BY id DESC LIMIT 1',
    );
    return userOf({ person: parts.people.get(sender_id), chat: parts.chats.get(chat_id) });
  }
  return { ...started, parts, service: parts.use(tablesFeature), member };
}

/** Ani keeps the table "kas" in a group with Budi. */
export async function startWithTable(values = {}) {
  const started = serviceOf(await startBot(values));
  const { service, member } = started;
  const [ani, budi] = [await member('ani'), await member('budi')];
  const { id, siteId } = await service.create(ani, 'kas', COLUMNS);
  const pay = (user, amount, options = {}) => service.add(user, id, [{ [JUMLAH]: amount }], options);
  /** Each row's amount, by its number. */
  const amounts = async (user = ani) =>
    Object.fromEntries((await service.rows(user, id)).rows.map(({ number, cells }) => [number, cells[JUMLAH]]));
  return { ...started, ani, budi, id, siteId, pay, amounts };
}

export const named = ({ person }) => ({ id: person.id, name: person.name });
export const manyRows = (count) => Array.from({ length: count }, (_, index) => ({ [JUMLAH]: index + 1 }));
