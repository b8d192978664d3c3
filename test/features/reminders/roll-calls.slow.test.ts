import { expect, test } from 'vitest';
import { tablesFeature, userOf } from '../../../src/features/tables/index.ts';
import { startLinkedBot } from '../../support/linked-bot.ts';

const tag = (person) => `@${person.lid.split('@')[0]}`;
const mentioned = ({ message }) => message.extendedTextMessage?.contextInfo?.mentionedJid ?? [];

test('on WhatsApp a reminder tags those who never wrote too, and a visitor tags nobody', async () => {
  const { bot, wa, ani, budi, kelas, ask, sql } = await startLinkedBot();
  const silent = wa.addPerson({ name: 'Diam' });
  kelas.add(silent);
  await ask(ani, kelas, '/set quiet off');
  await ask(budi, kelas, '/ping');
  const chat = bot.parts.chats.get(sql('SELECT id FROM chats WHERE address = ?', kelas.jid)[0].id);
  const person = bot.parts.people.get(sql("SELECT id FROM people WHERE name = 'Ani'")[0].id);
  const [keeper, service] = [userOf({ chat, person }), bot.parts.use(tablesFeature)];
  const { id, siteId } = await service.create(keeper, 'kas', [{ name: 'nama', type: 'text' }]);
  await service.configure(keeper, id, { add: 'anyone', notify: true, published: true });
  await service.add(keeper, id, [{ 1: 'ani' }]);
  await ask(ani, kelas, '/remind every day 07:00 bayar | table kas, this week');
  function fire() {
    sql('UPDATE reminders SET due_at = ?', Date.now());
    return wa.nextSent(({ text }) => text.startsWith('⏰ Reminder from'), 20_000);
  }
  const first = await fire();
  expect(first.text).toContain(`2 of 3 members:\n${tag(budi)}, ${tag(silent)}`);
  expect(mentioned(first)).toEqual([budi.lid, silent.lid]);

  await service.add({ kind: 'visitor', siteId }, id, [{ 1: `Diam ${tag(budi)} @Budi` }]);
  const second = await fire();
  expect(second.text).toContain(`${tag(budi)} and 1 more\nNot counted: 1 row that names no member.`);
  expect(mentioned(second)).toEqual([budi.lid]);
  const news = await wa.nextSent(({ text }) => text.startsWith('📋'), 25_000);
  expect(news.text).toContain('#2 nama: Diam @');
  expect(mentioned(news)).toEqual([]);
});
