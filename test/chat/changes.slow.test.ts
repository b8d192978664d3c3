import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { deletionOf, editOf, sealedEditOf } from '../support/whatsapp/changes.ts';
import { startReceivingBot, until } from './receiving-setup.ts';

const PHOTO = randomBytes(2000);

test('only the author edits, in plain or sealed form, and an edit starts no turn', async () => {
  const { wa, ani, budi, kelas, row, caughtUp } = await startReceivingBot();
  const said = await wa.say(budi, kelas, {
    conversation: 'satu',
    messageContextInfo: { messageSecret: randomBytes(32) },
  });
  const textAfter = async (from, edit, options) => {
    await wa.say(from, kelas, edit, options);
    await caughtUp();
    return row(said).text;
  };
  expect(await textAfter(ani, editOf(said, 'palsu'))).toBe('satu');
  expect(await textAfter(ani, sealedEditOf(said, 'palsu', ani.lid))).toBe('satu');
  expect(await textAfter(budi, sealedEditOf(said, 'rusak', ani.lid))).toBe('satu');
  expect(await textAfter(budi, sealedEditOf(said, 'dua', budi.lid))).toBe('dua');
  expect(await textAfter(budi, sealedEditOf(said, 'tiga', budi.jid))).toBe('tiga');
  expect(await textAfter(budi, { editedMessage: { message: editOf(said, '/help') } })).toBe('/help');
  expect(await textAfter(budi, editOf(said, 'lama'), { timestamp: 1000 })).toBe('/help');
  expect([row(said).state, wa.sent]).toEqual(['context', []]);
});

test("the author's deletion leaves nothing, not in quotes, after a redelivery or in the database file", async () => {
  const { wa, ani, budi, kelas, row, sql, media, caughtUp, home, stop } = await startReceivingBot();
  const caption = `rahasia-sekali @${ani.lid.split('@')[0]}`;
  const said = await wa.say(budi, kelas, await wa.media.image(PHOTO, { caption }), { mentions: [ani] });
  const reply = await wa.say(ani, kelas, 'wah', { quote: said });
  await until(() => media().length === 1 && row(reply));
  const counts = () => ['quotes', 'mentions', 'attachments'].map((table) => sql(`SELECT * FROM ${table}`).length);
  expect(counts()).toEqual([1, 1, 2]);

  await wa.say(budi, kelas, deletionOf(said));
  await wa.redeliver(said.id);
  await wa.say(budi, kelas, editOf(said, caption));
  await wa.say(ani, kelas, 'tadi', { quote: said });
  await caughtUp();
  expect([row(said).text, row(reply).text, counts(), media()]).toEqual(['', 'wah', [0, 0, 0], []]);
  await stop();
  const files = [home.database, `${home.database}-wal`].filter(existsSync);
  expect(files.map((file) => readFileSync(file, 'latin1')).join()).not.toContain('rahasia-sekali');
});

test("someone else's deletion counts only from a current admin, and waits while that is unknown", async () => {
  const { wa, ani, budi, kelas, row, sql, caughtUp } = await startReceivingBot();
  const [first, second] = [await wa.say(ani, kelas, 'satu'), await wa.say(budi, kelas, 'dua')];
  const settled = async () => {
    await caughtUp();
    await until(() => sql('SELECT * FROM deletions WHERE by_admin IS NULL').length === 0);
  };
  await wa.say(budi, kelas, deletionOf(first));
  await wa.say(budi, undefined, deletionOf(second));
  kelas.demote(ani, { silent: true });
  await wa.say(ani, kelas, deletionOf(second));
  await settled();
  expect([row(first).text, row(second).text]).toEqual(['satu', 'dua']);

  kelas.promote(budi);
  wa.faults.metadataError = 500;
  await wa.say(budi, kelas, deletionOf(first));
  await caughtUp();
  expect(row(first).text).toBe('satu');
  wa.faults.metadataError = undefined;
  wa.dropSocket();
  await settled();
  expect([row(first).text, row(second).text]).toEqual(['', 'dua']);
});

test('in backlog, which Baileys buffers, each change is still judged by its sender', async () => {
  const { wa, ani, budi, kelas, row, caughtUp } = await startReceivingBot();
  wa.dropSocket();
  await until(() => !wa.online);
  const [kept, edited, request] = await Promise.all(['tetap', 'lama', '/help'].map((text) => wa.say(ani, kelas, text)));
  const [late, other] = ['LATE', 'OTHER'].map((id) => ({ id, key: { ...kept.key, id } }));
  for (const change of [editOf(kept, 'palsu'), deletionOf(kept), deletionOf(other), deletionOf(late)]) {
    await wa.say(budi, kelas, change);
  }
  for (const change of [editOf(edited, 'baru'), deletionOf(request)]) await wa.say(ani, kelas, change);
  await wa.say(budi, kelas, 'telat', { id: late.id });
  await wa.say(ani, kelas, 'lain', { id: other.id });
  await caughtUp();
  expect([kept, edited, request, late, other].map((said) => row(said).text)).toEqual(['tetap', 'baru', '', '', 'lain']);
});

test('a deleted request that has not begun is dropped, and the model never sees it', async () => {
  const { wa, budi, kelas, gateway, ask, caughtUp } = await startReceivingBot();
  let release;
  gateway.script(() => new Promise((resolve) => (release = resolve)), 'ketiga');
  await wa.say(budi, kelas, 'satu', { mentionBot: true });
  await until(() => release);
  await wa.say(budi, kelas, deletionOf(await wa.say(budi, kelas, 'batalkan', { mentionBot: true })));
  await caughtUp();
  release('pertama');
  await wa.nextSent(({ text }) => text === 'pertama');
  expect(await ask(budi, kelas, 'tiga', { mentionBot: true })).toBe('ketiga');
  expect(JSON.stringify(gateway.requests)).not.toContain('batalkan');
});

test('a disappearing message goes with its photo and the reply to it', async () => {
  const { wa, budi, kelas, gateway, row, media, ask } = await startReceivingBot();
  const lasting = await wa.say(budi, kelas, 'tetap');
  kelas.setEphemeral(2);
  gateway.script('bagus');
  await ask(budi, kelas, await wa.media.image(PHOTO, { caption: 'lihat' }), { mentionBot: true, id: 'FLEETING' });
  const reply = wa.sent.find(({ text }) => text === 'bagus');
  await until(() => media().length === 1 && row(reply).expires_at < Date.now());
  // Reconnecting sweeps, which spares the test the minute's wait.
  wa.dropSocket();
  await until(() => row(reply).erased);
  expect([row({ id: 'FLEETING' }).text, row(reply).text, row(lasting).text, media()]).toEqual(['', '', 'tetap', []]);
});
