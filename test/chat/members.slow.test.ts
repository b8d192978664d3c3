import { expect, test } from 'vitest';
import { node, notification } from '../support/whatsapp/server.ts';
import { startReceivingBot, until } from './receiving-setup.ts';

const ROUTES = {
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
  const byLid = (text) => ask(eka, undefined, text, { hide: 'phone', plaintext: true });
  const byPhone = await wa.say(eka, bot.kelas, 'halo', { hide: 'lid', plaintext: true });
  await until(() => bot.row(byPhone));
  await byLid('/ws new catatan');
  const records = () => sql("SELECT id FROM people WHERE name = 'Eka'").map(({ id }) => id);
  expect(records()).toHaveLength(2);
  expect(await byLid('/ignored')).toContain("Only the bot's owners");

  await ROUTES[route](bot, eka);
  await until(() => records().length === 1);
  expect(sql('SELECT creator_id FROM workspaces')).toEqual([{ creator_id: bot.row(byPhone).sender_id }]);
  expect(await byLid('/ws list')).toContain('catatan');
  expect(await byLid('/ignored')).toContain('not meant for the bot');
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
