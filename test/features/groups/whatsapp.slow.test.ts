import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { toolCalls } from '../../support/gateway.ts';
import { startLinkedBot } from '../../support/linked-bot.ts';

const tag = (person) => `@${person.lid.split('@')[0]}`;
const mentioned = ({ message }) => message.extendedTextMessage.contextInfo.mentionedJid;

test('/everyone, polls, reactions and the mention in a reminder arrive as such', async () => {
  const { wa, ani, budi, kelas, gateway, ask, sql } = await startLinkedBot();
  const next = async (kind) => (await wa.nextSent(({ message }) => message[kind], 20_000)).message;
  await wa.say(ani, kelas, '/everyone rapat');
  const call = await wa.nextSent();
  expect(call.text).toBe(`📣 ${tag(ani)} is calling everyone\n\nrapat`);
  expect(mentioned(call)).toEqual([ani.lid, budi.lid]);

  wa.faults.withholdAcks = true;
  await wa.say(budi, kelas, '/poll Makan? | Bakso | Soto');
  const unconfirmed = await wa.nextSent();
  wa.faults.withholdAcks = false;
  wa.dropSocket();
  const again = await wa.nextSent(undefined, 20_000);
  expect(again.id).toBe(unconfirmed.id);
  expect(again.message.pollCreationMessageV3).toMatchObject({
    name: 'Makan?',
    options: [{ optionName: 'Bakso' }, { optionName: 'Soto' }],
    selectableOptionsCount: 1,
  });
  expect(again.message.messageContextInfo.messageSecret).toHaveLength(32);
  expect(again.message.messageContextInfo.messageSecret).toEqual(unconfirmed.message.messageContextInfo.messageSecret);
  await wa.say(budi, kelas, '/poll multi Kapan? Senin, Selasa');
  expect((await next('pollCreationMessage')).pollCreationMessage.selectableOptionsCount).toBe(0);

  // The reaction replaces the "working" mark of a slow turn, and must outlast the turn.
  const working = next('reactionMessage');
  gateway.script(() => working.then(() => toolCalls(['react', { emoji: '🎉' }])), 'Selamat!');
  const { id } = await wa.say(budi, kelas, 'aku lulus', { mentionBot: true });
  await wa.nextSent(({ text }) => text === 'Selamat!', 20_000);
  await ask(budi, kelas, `/remind besok jam 7 piket sama ${tag(ani)}`, { mentions: [ani] });
  expect(wa.sent.flatMap(({ message }) => message.reactionMessage ?? [])).toMatchObject([
    { text: '⏳' },
    { text: '🎉', key: { id, participant: budi.lid } },
  ]);

  sql('UPDATE reminders SET due_at = ?', Date.now());
  const reminder = await wa.nextSent(({ text }) => text);
  expect(reminder.text).toContain(`${tag(budi)}: piket sama @Ani`);
  expect(mentioned(reminder)).toEqual([budi.lid]);
});

test('a stored sticker and voice note arrive as such', async () => {
  const { wa, ani, kelas, ask, sql, home } = await startLinkedBot();
  const create = { width: 512, height: 512, channels: 4, background: 'red' };
  const files = { sticker: await sharp({ create }).webp().toBuffer(), voice: Buffer.from('OggS and so on') };
  await ask(ani, kelas, '/ping');
  for (const [as, bytes] of Object.entries(files)) {
    writeFileSync(join(home.generated, as), bytes);
    const insert = `INSERT INTO outbox (chat_id, external_id, file, file_name, file_mime, file_as, queued_at)
      SELECT id, ?, ?, 'x', 'x', ?, 0 FROM chats WHERE address = ?`;
    sql(insert, as.toUpperCase(), as, as, kelas.jid);
  }
  await ask(ani, kelas, '/ping');
  const [sticker, voice] = wa.sent.slice(1).map(({ message }) => message);
  expect(sticker.stickerMessage).toMatchObject({ mimetype: 'image/webp', width: 512, height: 512, isAnimated: false });
  expect(voice.audioMessage).toMatchObject({ mimetype: 'audio/ogg; codecs=opus', ptt: true });
  expect([await wa.media.read(sticker), await wa.media.read(voice)]).toEqual(Object.values(files));
});

test('one welcome greets those who joined just now and stayed, and only where admins asked for it', async () => {
  const { wa, ani, kelas, ask } = await startLinkedBot({ WHO_MAY_USE: 'everyone' });
  const [backlog, cici, dodi, gone] = ['Lama', 'Cici', 'Dodi', 'Pergi'].map((name) => wa.addPerson({ name }));
  const other = wa.addGroup({ subject: 'Lain', admins: [ani] });
  await ask(ani, other, '/set quiet off');
  await ask(ani, kelas, '/set quiet off');
  await ask(ani, kelas, '/atur sambutan Baca deskripsi ya');
  wa.dropSocket();
  kelas.add(backlog);
  await wa.waitUntilOnline(2, 20_000);
  await wa.waitUntilDelivered();

  other.add(cici);
  for (const person of [wa.bot, cici, gone, dodi]) kelas.add(person);
  kelas.remove(gone);
  const welcome = await wa.nextSent(({ text }) => text.includes('👋'), 25_000);
  expect(welcome).toMatchObject({
    chat: kelas.jid,
    text: `👋 Welcome, ${tag(cici)}, ${tag(dodi)}!\n\nBaca deskripsi ya`,
  });
  expect(mentioned(welcome)).toEqual([cici.lid, dodi.lid]);
  await ask(ani, other, '/ping');
  expect(wa.sent.filter(({ text }) => text.includes('👋'))).toHaveLength(1);
});
