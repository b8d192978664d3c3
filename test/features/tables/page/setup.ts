import { tablesFeature, userOf } from '../../../../src/features/tables/index.ts';
import { startBot } from '../../../support/bot.ts';

const FUND = ['nama:text', 'jumlah:money', 'tanggal:date', 'lunas:yesno'];

/** A bot whose group has a published table that anyone may add to. Its keeper is Ani. */
export async function startPage({ values = {}, columns = FUND, name = 'kas-kelas' } = {}) {
  const running = await startBot(values);
  const { parts, settings } = running.bot;
  await running.say('Ani', '/help', { group: 'Kelas' });
  const idOf = (kind, named) => running.sql(`SELECT id FROM ${kind} WHERE name = ?`, named)[0].id;
  const ani = userOf({
    person: parts.people.get(idOf('people', 'Ani')),
    chat: parts.chats.get(idOf('chats', 'Kelas')),
  });
  const service = parts.use(tablesFeature);
  const declared = columns.map((column) => column.split(':')).map(([name, type]) => ({ name, type }));
  const { id, siteId } = await service.create(ani, name, declared);
  const configure = (options) => service.configure(ani, id, options);
  await configure({ published: true, add: 'anyone' });
  const link = `http://127.0.0.1:${settings.SITE_PORT ?? settings.PORT}/site/${siteId}/`;
  return {
    ...running,
    ani,
    service,
    id,
    siteId,
    link,
    configure,
    add: (...rows) => service.add(ani, id, rows),
    stored: async () => (await service.rows(ani, id)).rows.map(({ cells }) => cells),
    html: async (query = '') => (await fetch(link + query)).text(),
    submit: (fields, query = '') =>
      fetch(link + query, { method: 'POST', body: new URLSearchParams(fields), redirect: 'manual' }),
  };
}
