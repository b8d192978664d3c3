import { expect, test } from 'vitest';
import { node, notification } from '../support/whatsapp/server.ts';
import { startReceivingBot, until } from './receiving-setup.ts';

const ROUTES = {
  "Baileys' own lookup of a number": ({ wa, kelas }, eka) =>
    wa.say(eka, kelas, 'halo', { hide: 'lid', plaintext: true }),
  "a group's member list": async ({ wa, operator }, eka) => {
    wa.addGroup({ subject: 'Klub', admins: [eka] }).announce();
    await wa.waitUntilDelivered();
    await operator('/groups');
  },
  'lid-mapping.update': ({ wa }, eka) => {
    const profiles = { jid: eka.lid, added_profiles: [eka.jid] };
    const update = JSON.stringify({ data: { xwa2_notify_linked_profiles: profiles } });
    const change = node('update', { op_name: 'NotificationLinkedProfilesUpdates' }, Buffer.from(update));
    wa.sendNode(notification('mex', [change]));
  },
};

test.each(Object.keys(ROUTES))('workspaces and owner status follow a link learned from %s', async (route) => {
  const bot = await startReceivingBot({ WHO_MAY_USE: 'everyone', OWNER_NUMBERS: '+6285550001111' });
  const { wa, ask, sql } = bot;
  const eka = wa.addPerson({ name: 'Eka', phone: '6285550001111' });
  // She is not on this group's member list, so that answering her there reveals nothing.
  const byLid = (text) => ask(eka, bot.kelas, text, { hide: 'phone', plaintext: true });
  const mention = { text: `@${eka.phone}`, contextInfo: { mentionedJid: [eka.jid] } };
  const byPhone = await wa.say(bot.ani, bot.kelas, { extendedTextMessage: mention });
  await until(() => bot.row(byPhone));
  await byLid('/ws new catatan');
  const records = () =>
    sql("SELECT id FROM people WHERE name = 'Eka' OR phone = ? ORDER BY id", eka.phone).map(({ id }) => id);
  expect(records()).toHaveLength(2);
  expect(await byLid('/block')).toContain("Only the bot's owners");

  const [older] = records();
  await ROUTES[route](bot, eka);
  await until(() => records().length === 1);
  expect(sql('SELECT creator_id FROM workspaces')).toEqual([{ creator_id: older }]);
  expect(await byLid('/ws list')).toContain('catatan');
  expect(await byLid('/block')).toContain('Mention the person');
});

test('a group workspace follows promotion and demotion (A3), and a share ends when its member leaves', async () => {
  const { wa, ani, budi, kelas, ask } = await startReceivingBot();
  await ask(ani, kelas, '/ws new tugas group');
  await ask(ani, kelas, '/ws write a.txt\nisi-tugas');
  const canRead = async () => {
    await ask(budi, kelas, '/ws use tugas');
    return (await ask(budi, kelas, '/ws read a.txt')).includes('isi-tugas');
  };
  expect(await canRead()).toBe(false);
  kelas.promote(budi);
  expect(await canRead()).toBe(true);
  kelas.demote(budi, { silent: true });
  expect(await canRead()).toBe(false);

  await ask(ani, kelas, `/ws share @${budi.lid.split('@')[0]}`, { mentions: [budi] });
  wa.addGroup({ subject: 'Lain', admins: [ani], members: [budi] }).remove(budi);
  expect(await canRead()).toBe(true);
  kelas.remove(budi);
  kelas.add(budi);
  expect(await canRead()).toBe(false);
});
