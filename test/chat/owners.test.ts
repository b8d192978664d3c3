import { expect, test, vi } from 'vitest';
import { TABLES } from '../../src/app/features.ts';
import { parseAccountNumber } from '../../src/base/config/phone.ts';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { isOwner } from '../../src/chat/owners.ts';
import { settle } from '../../src/operator/backups/settle.ts';
import { setupAdvice } from '../../src/operator/console/console.ts';
import { tempDir } from '../support/basics.ts';
import { startBot } from '../support/bot.ts';
import { consoleOf } from '../support/console.ts';
import { signIn } from '../support/dashboard.ts';
import { startLinkedBot } from '../support/linked-bot.ts';

const codeIn = (text) => /\/claim (\w{4}-\w{4}-\w{4})/.exec(text)[1];

test.for([
  ['812-3456-7890', '6281234567890', '81234567890'],
  ['+62 0812 3456 7890', '6281234567890', '6281234567891'],
  ['0062 812 3456 7890', '6281234567890', '81234567890'],
  ['+81 90 1234 5678', '819012345678', '62819012345678'],
  ['+44 (0)7700 900123', '447700900123', '4407700900123'],
  ['+55 31 98765-4321', '553187654321', '553287654321'],
  ['+55 31 8765-4321', '5531987654321', '5531887654321'],
  ['+55 11 93456-7890', '5511934567890', '551134567890'],
  ['+52 55 1234 5678', '5215512345678', '5295512345678'],
  ['+52 1 55 1234 5678', '525512345678', '15512345678'],
  ['+54 11 2345 6789', '5491123456789', '5411123456789'],
])('the owner %s is %s and not %s', ([typed, ...phones]) => {
  const settings = { OWNER_NUMBERS: [parseAccountNumber(typed)] };
  expect(phones.map((phone) => isOwner(settings, { channel: 'whatsapp', phone }))).toEqual([true, false]);
});

test.for(['819012345678', '821012345678', '852-6123-4567'])('%s could be in two countries', (typed) => {
  expect(parseAccountNumber(typed)).toBeUndefined();
});

test('a stranger with a hidden number claims the bot once, and is an owner until the operator removes them', async () => {
  const linked = await startLinkedBot({ OWNER_NUMBERS: '+6285550009999' });
  const { bot, wa, budi, ask, reasonFor, sql } = linked;
  const advice = setupAdvice(bot.parts).map(({ en }) => en);
  expect(advice.join()).toContain('read as +6285550009999');
  const code = codeIn(advice.join());
  expect(await (await signIn(linked)).get()).toContain(code);
  const eka = wa.addPerson({ name: 'Eka' });
  wa.addPerson({ name: 'Listed', phone: '6285550009999' });
  const hidden = { hide: 'phone', plaintext: true };

  for (let tries = 0; tries < 5; tries++) expect(await reasonFor(budi, undefined, '/claim AAAA')).toBe('stranger');
  expect(await reasonFor(budi, undefined, `/claim ${code}`)).toBe('stranger');
  expect(await linked.say('ani', `/claim ${code}`)).toContain('not accepted');
  await reasonFor(eka, undefined, `kode ${code.replaceAll('-', ' ')}`, hidden);
  expect(await ask(eka, undefined, `/Klaim ${code.toLowerCase()}`, hidden)).toContain('You are an owner');
  expect(await reasonFor(wa.addPerson({ name: 'Fia' }), undefined, `/claim ${code}`)).toBe('stranger');
  expect(JSON.stringify(sql('SELECT text FROM messages'))).not.toMatch(new RegExp(code.replaceAll('-', '.'), 'i'));

  bot.parts.outbox.notifyOwners({ id: 'Awas', en: 'Alert' });
  await wa.nextSent(({ chat, text }) => chat === eka.lid && text === 'Alert');
  await wa.nextSent(({ chat }) => chat.startsWith('6285550009999'));
  expect(await ask(budi, wa.addGroup({ subject: 'Klub', admins: [eka], members: [budi] }), '/help')).toContain('/ws');

  await linked.stop();
  const again = await startBot({}, { dir: linked.dir });
  const type = consoleOf(again.bot);
  const [, id] = /#(\d+) Eka.*by \/claim/.exec(await type('owners', 'To become'));
  const dashboard = await signIn(again);
  expect(await dashboard.get('/groups/people')).toContain('Remove as owner');
  expect(await type(`owners remove ${id}`)).toContain('no longer an owner');
  expect(again.bot.parts.owners.exist).toBe(false);
});

test('a code that a group has seen no longer works', async () => {
  const { bot, ani, budi, kelas, ask, reasonFor } = await startLinkedBot();
  const code = bot.parts.claims.code();
  await reasonFor(ani, kelas, `claim ${code}`);
  expect(await ask(budi, kelas, `/claim ${code}`)).toContain('not accepted');
});

test('without an owner a new group stays out, also after linking again and when the list comes late', async () => {
  const { bot, wa, budi, kelas, reasonFor, lines, pairings, sql } = await startLinkedBot();
  const quiet = wa.addGroup({ subject: 'Diam', admins: [budi] });
  expect(await reasonFor(budi, wa.addGroup({ subject: 'Spam', admins: [budi] }), '/help')).toBe('group-not-admitted');
  expect(lines.join()).toContain('until it has an owner');

  await bot.whatsapp.logout();
  wa.unlink();
  pairings.length = 0;
  bot.whatsapp.start();
  await wa.scan(await vi.waitUntil(() => pairings[0]?.qr, 20_000));
  await vi.waitUntil(() => bot.whatsapp.isOnline, 20_000);
  const plain = { plaintext: true };
  expect(await reasonFor(budi, quiet, '/help', plain)).toBe('group-not-admitted');

  // As if WhatsApp had refused the list ever since the link.
  wa.faults.metadataError = 429;
  sql('DELETE FROM linked_accounts');
  sql('UPDATE chats SET established = NULL');
  const late = wa.addGroup({ subject: 'Telat', admins: [budi] });
  late.announce();
  await wa.waitUntilDelivered();
  const { admission, chats, people } = bot.parts;
  const [person] = people.withPhone(budi.phone);
  const judge = ({ jid }) => admission.judge(chats.group('whatsapp', { address: jid }), person);
  expect(await judge(kelas)).toBe('admission-unknown');
  wa.faults.metadataError = undefined;
  expect([await judge(kelas), await judge(late)]).toEqual(['admitted', 'group-not-admitted']);
});

test('an upgrade keeps the groups that were served, and takes no new list', () => {
  const file = `${tempDir()}/old.db`;
  const old = new Database(file, MIGRATIONS.slice(0, 12));
  old.run("INSERT INTO chats (channel, address, admitted) VALUES ('whatsapp', 'served', 1), ('whatsapp', 'listed', 1)");
  old.run("INSERT INTO messages (chat_id, external_id, sent_at, text, state) VALUES (1, 'a', 0, 'halo', 'context')");
  old.close();
  const db = new Database(file, MIGRATIONS);
  expect(db.all('SELECT address FROM chats WHERE established')).toEqual([{ address: 'served' }]);
  expect(db.all('SELECT channel FROM linked_accounts')).toEqual([{ channel: 'whatsapp' }]);
  db.close();
});

test('a restore keeps claims, removals and the groups that the number came with', async () => {
  const [snapshot, present] = [
    ['INSERT INTO claims VALUES (1, 1)'],
    [
      'INSERT INTO claims VALUES (1, 0), (2, 1)',
      "INSERT INTO chats (channel, address, established) VALUES ('whatsapp', 'kelas', 1), ('whatsapp', 'spam', NULL)",
      "INSERT INTO linked_accounts VALUES ('whatsapp', 'bot')",
    ],
  ].map((statements) => {
    const file = `${tempDir()}/haikaru.db`;
    const db = new Database(file, MIGRATIONS);
    db.run("INSERT INTO people (channel) VALUES ('whatsapp'), ('whatsapp')");
    db.run("INSERT INTO addresses VALUES ('whatsapp', '1@lid', 1), ('whatsapp', '2@lid', 2)");
    for (const sql of statements) db.run(sql);
    db.close();
    return file;
  });
  await settle(TABLES, snapshot, Date.now(), present);
  const db = new Database(snapshot, MIGRATIONS);
  expect(db.all('SELECT person_id FROM claims WHERE holds')).toEqual([{ person_id: 2 }]);
  expect(db.all('SELECT address FROM chats WHERE established')).toEqual([{ address: 'kelas' }]);
  expect(db.all('SELECT account FROM linked_accounts')).toEqual([{ account: 'bot' }]);
  db.close();
});
