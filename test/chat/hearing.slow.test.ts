import { expect, test } from 'vitest';
import { toolCalls, toolResults } from '../support/gateway.ts';
import { node } from '../support/whatsapp/server.ts';
import { startReceivingBot, until } from './receiving-setup.ts';

async function startListener(values) {
  const bot = await startReceivingBot(values);
  bot.gateway.otherwise = 'ok';
  const lastRequest = () => bot.gateway.requests.findLast(({ tools }) => tools?.length);
  /** The last message of the prompt that this one leads to. */
  async function heard(from, group, content, options) {
    expect(await bot.ask(from, group, content, { plaintext: true, ...options })).toBe('ok');
    return JSON.stringify(lastRequest().messages.at(-1).content);
  }
  return { ...bot, heard, lastRequest };
}

const replyTo = ({ id }, text) => ({ extendedTextMessage: { text, contextInfo: { stanzaId: id } } });
const forwarded = (text) => ({ extendedTextMessage: { text, contextInfo: { isForwarded: true } } });

test('the model hears of the group, cards, forwards and bare replies', async () => {
  const { wa, ani, budi, kelas, heard, reasonFor, sql, row } = await startListener({
    WHO_MAY_USE: 'everyone',
    USER_REQUESTS_PER_MINUTE: '60',
  });
  const mentionBot = true;
  const baru = wa.addGroup({ subject: 'Panitia', admins: [ani] });
  expect(await heard(ani, baru, 'halo', { mentionBot })).toContain('This is the group \\"Panitia\\"');

  const locationMessage = { name: 'Monas', degreesLatitude: -6.1754, degreesLongitude: 106.8272 };
  expect(await heard(ani, undefined, { locationMessage })).toContain('[location: Monas · -6.17540, 106.82720]');
  const quote = await wa.say(budi, kelas, { contactMessage: { displayName: 'Pak RT', vcard: 'TEL:0215551234' } });
  expect(await heard(ani, kelas, 'siapa?', { mentionBot, quote })).toContain('<quote>[contact: Pak RT]</quote>');

  expect(await heard(ani, undefined, forwarded('/ws new titipan'))).toContain('[forwarded] /ws new titipan');
  expect(await reasonFor(ani, kelas, forwarded('/ws new titipan'))).toBe('not-addressed');
  expect(sql('SELECT 1 FROM workspaces')).toEqual([]);

  const said = await wa.say(budi, kelas, 'iuran 20 ribu');
  await until(() => row(said));
  expect(await heard(ani, kelas, replyTo(said, 'benar?'), { mentionBot })).toContain('<quote>iuran 20 ribu</quote>');
  expect(await heard(ani, undefined, replyTo(said, 'ini?'))).toContain('<quote>[a message that you have not seen]');
  const [own] = sql(
    'SELECT external_id AS id FROM messages WHERE sender_id IS NULL AND chat_id = ?',
    row(said).chat_id,
  );
  expect(await heard(budi, kelas, replyTo(own, 'yakin?'))).toContain('<quote>ok</quote>yakin?');
});

test("a bare reply opens its original's file", async () => {
  const { wa, ani, budi, kelas, ask, caughtUp } = await startListener();
  await ask(ani, kelas, '/ws new arsip');
  const send = async (text, fileName) => {
    const { documentMessage } = await wa.media.document(Buffer.from(text));
    return wa.say(budi, kelas, { documentMessage: { ...documentMessage, fileName, mimetype: 'text/plain' } });
  };
  const first = await send('isi-pertama', 'a.txt');
  await send('isi-kedua', 'b.txt');
  await caughtUp();
  await ask(ani, kelas, replyTo(first, '/ws import'));
  expect(await ask(ani, kelas, '/ws read a.txt')).toContain('isi-pertama');
});

test('a view-once message gets a notice, if it is for the bot and its sender may ask', async () => {
  const { wa, ani, budi, kelas, ask, reasonFor, sql, gateway } = await startListener({ USER_REQUESTS_PER_MINUTE: '2' });
  const { imageMessage } = await wa.media.image(Buffer.alloc(100));
  const once = { viewOnceMessageV2: { message: { imageMessage: { ...imageMessage, caption: 'rahasia' } } } };
  const notice = "I don't open view-once";
  expect(await reasonFor(budi, kelas, once)).toBe('view-once');
  expect(await reasonFor(wa.addPerson({ name: 'Eka' }), undefined, once)).toBe('stranger');
  expect(await ask(budi, kelas, once, { mentionBot: true })).toContain(notice);
  expect(wa.sent.at(-1).message.extendedTextMessage.contextInfo.quotedMessage.conversation).toBe('①');
  expect(await ask(budi, undefined, once)).toContain(notice);
  expect(await ask(budi, undefined, once)).toContain('Slow down');

  const attrs = { from: ani.lid, sender_pn: ani.jid, type: 'media', t: Math.floor(Date.now() / 1000) };
  for (const type of ['view_once', 'view_once_unavailable_fanout']) {
    wa.sendNode(node('message', { ...attrs, id: type }, [node('unavailable', { type })]));
    expect((await wa.nextSent(({ text }) => text)).text).toContain(notice);
  }
  expect(sql("SELECT 1 FROM attachments UNION SELECT 1 FROM messages WHERE text LIKE '%rahasia%'")).toEqual([]);
  expect(gateway.requests).toEqual([]);
});

test('the model lists those who are in the group now, and counts the nameless', async () => {
  const { wa, ani, budi, kelas, ask, gateway, lastRequest } = await startListener();
  const [cici, dodi, eka] = ['Cici', 'Dodi', 'Eka'].map((name) => wa.addPerson({ name }));
  for (const person of [cici, dodi, eka]) kelas.add(person);
  for (const person of [ani, cici]) await wa.say(person, kelas, 'hadir', { plaintext: true });
  kelas.remove(cici);
  kelas.promote(dodi);
  await wa.waitUntilDelivered();
  gateway.script(toolCalls(['members', {}]), 'ok');
  await ask(budi, kelas, 'bagi tim', { mentionBot: true });
  expect(toolResults(lastRequest())[0]).toMatch(
    /^Members besides you: 4\.\nAni \(admin\), Budi\nNo known name yet: 2 \(admins: 1\)\./,
  );
});
