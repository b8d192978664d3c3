import { proto } from '@whiskeysockets/baileys';
import { expect, test } from 'vitest';
import { translate } from '../../../src/channels/whatsapp/incoming.ts';
import { withMarkers } from '../../../src/chat/markers.ts';

const BOT = ['9001@lid', '628100@s.whatsapp.net'];
const ANI = ['9002@lid', '628200@s.whatsapp.net'];
const around = {
  bot: BOT,
  addressBook: (address) => ({ [ANI[0]]: ANI[1], [ANI[1]]: ANI[0] })[address],
  groupName: () => 'Kelas',
};
const photo = { mimetype: 'image/jpeg', caption: 'lihat', directPath: '/v/1', mediaKey: Buffer.alloc(32) };

function read(content, key = {}) {
  const message = content && proto.Message.decode(proto.Message.encode(content).finish());
  const fullKey = { id: 'M1', remoteJid: '120@g.us', participant: '9003:7@lid', ...key };
  return translate({ key: fullKey, message, messageTimestamp: 1700, pushName: 'Budi' }, around).message;
}
const say = (text, contextInfo) => read({ extendedTextMessage: { text, contextInfo } });

test('a group message names its sender by LID first, without devices', () => {
  const key = { participant: '628300:4@s.whatsapp.net', participantAlt: '9003:4@lid' };
  expect(read({ conversation: 'halo' }, key)).toMatchObject({
    id: 'M1',
    chat: { kind: 'group', address: '120@g.us', name: 'Kelas' },
    sender: { addresses: ['9003@lid', '628300@s.whatsapp.net'], phone: '628300', name: 'Budi' },
    sentAt: 1_700_000,
    text: 'halo',
    mentionsBot: false,
  });
});

test("a LID's digits are never taken for a phone number", () => {
  expect(read({ conversation: 'halo' }).sender).toEqual({ addresses: ['9003@lid'], account: '9003@lid', name: 'Budi' });
});

test.each(ANI)('a private chat from %s has one address', (remoteJid) => {
  expect(read({ conversation: 'halo' }, { remoteJid, participant: '' })).toMatchObject({
    chat: { kind: 'private', address: ANI[0] },
    sender: { addresses: ANI },
  });
});

test.each([...BOT, '9001:3@lid'])('%s is the bot, in mentions and replies', (jid) => {
  const context = { mentionedJid: [jid], stanzaId: 'Q', participant: jid, quotedMessage: { conversation: 'tadi' } };
  expect(say(`@${Number.parseInt(jid, 10)} /ws write a.py\n  x = "@90012"`, context)).toMatchObject({
    text: '/ws write a.py\n  x = "@90012"',
    mentionsBot: true,
    mentions: [],
    quote: { id: 'Q', fromBot: true, text: 'tadi' },
  });
});

test.each(['9001@s.whatsapp.net', '628100@lid', '90011@lid', ''])('"%s" is not the bot', (jid) => {
  expect(say('@9001 halo', { mentionedJid: [jid], stanzaId: 'Q', participant: jid })).toMatchObject({
    text: '@9001 halo',
    mentionsBot: false,
    quote: { fromBot: false },
  });
});

test('a mention counts once, and only if the text shows it', () => {
  const { mentions } = say('/ws share @9002', { mentionedJid: [ANI[1], ANI[0], '900@lid', '9004@lid'] });
  expect(mentions).toEqual([{ token: '@9002', identity: { addresses: ANI, account: ANI[0], phone: '628200' } }]);
});

test.each(['ephemeralMessage', 'documentWithCaptionMessage', 'botInvokeMessage', 'groupMentionedMessage'])(
  'a document is found inside %s',
  (wrapper) => {
    const documentMessage = { ...photo, mimetype: 'text/csv', fileName: 'a.csv', contextInfo: { mentionedJid: BOT } };
    expect(read({ ephemeralMessage: { message: { [wrapper]: { message: { documentMessage } } } } })).toMatchObject({
      text: 'lihat',
      mentionsBot: true,
      attachment: { kind: 'document', mime: 'text/csv', name: 'a.csv' },
    });
  },
);

test.each([
  { viewOnceMessage: { message: { imageMessage: photo } } },
  { viewOnceMessageV2: { message: { imageMessage: photo } } },
  { ephemeralMessage: { message: { viewOnceMessageV2Extension: { message: { audioMessage: photo } } } } },
  { imageMessage: { ...photo, viewOnce: true } },
])('a view-once file is not passed on, even when quoted (%#)', (content) => {
  for (const message of [read(content), say('ini', { stanzaId: 'Q', quotedMessage: content }).quote]) {
    expect(message).toMatchObject({ isViewOnce: true, attachment: undefined });
    expect(withMarkers(message, 'UTC')).toBe('[view-once message, not opened]');
  }
});

test.each([
  ['undecryptable', { messageStubType: proto.WebMessageInfo.StubType.CIPHERTEXT }],
  ['nothing-to-read', { message: { groupStatusMessageV2: { message: { conversation: 'x' } } } }],
  ['noise', { message: { reactionMessage: { text: '👍' }, messageContextInfo: {} } }],
  ['noise', { message: { senderKeyDistributionMessage: {} } }],
  ['album', { message: { albumMessage: { expectedImageCount: 2 } } }],
  ['noise', { messageStubType: proto.WebMessageInfo.StubType.GROUP_PARTICIPANT_ADD }],
])('what is not passed on is told apart: %s (%#)', (expected, raw) => {
  const key = { id: 'M1', remoteJid: '120@g.us', participant: ANI[0], ...raw.key };
  const { kind, reason } = translate({ ...raw, key }, around);
  expect(reason ?? kind).toBe(expected);
});

const monas = { degreesLatitude: -6.1754, degreesLongitude: 106.8272 };
const vcard = 'BEGIN:VCARD\nTEL;waid=6285711112222:+62 857-1111-2222\nEND:VCARD';
const rapat = { name: 'Rapat', startTime: Date.UTC(2027, 0, 2, 12) / 1000, location: { name: 'Aula' } };

test.each([
  [
    { locationMessage: { ...monas, name: 'Monas', address: 'Jakarta' } },
    '[location: Monas · Jakarta · -6.17540, 106.82720]',
  ],
  [{ liveLocationMessage: { ...monas, caption: 'otw' } }, '[live location: -6.17540, 106.82720] otw'],
  [{ contactMessage: { displayName: 'Pak RT', vcard } }, '[contact: Pak RT]'],
  [
    { contactsArrayMessage: { contacts: [{ displayName: 'Sri', vcard }, { displayName: '(021) 555-1234' }] } },
    '[contacts: Sri · (number hidden)]',
  ],
  [
    { eventMessage: rapat },
    expect.stringMatching(/^\[event: Rapat · starts Saturday,? 2 January 2027 at 19:00 · Aula]$/),
  ],
  [{ eventMessage: { name: 'Rapat', isCanceled: true, startTime: 2 ** 52 } }, '[event: Rapat · cancelled]'],
  [{ groupInviteMessage: { groupName: 'Futsal', inviteCode: 'AbC', caption: 'yuk' } }, '[group invite: Futsal] yuk'],
  [
    { productMessage: { product: { title: 'Kaos', currencyCode: 'IDR', priceAmount1000: 75e6 } } },
    '[product: Kaos · IDR 75000]',
  ],
  [{ listResponseMessage: { title: 'Soto' } }, '[list reply: Soto]'],
  [{ buttonsResponseMessage: { selectedDisplayText: '/reset' } }, '[button reply: /reset]'],
  [{ interactiveResponseMessage: { body: { text: 'Ya' } } }, '[button reply: Ya]'],
  [{ stickerPackMessage: { name: 'Kucing', publisher: 'Ani' } }, '[sticker pack: Kucing · Ani]'],
  [{ viewOnceMessage: { message: { interactiveMessage: { body: { text: 'Promo' } } } } }, '[interactive: Promo]'],
  [{ requestPhoneNumberMessage: {} }, '[request phone number]'],
])('%j is described, also in a quote', (content, stored) => {
  expect(withMarkers(read(content), 'Asia/Jakarta')).toEqual(stored);
  expect(withMarkers(say('ini', { stanzaId: 'Q', quotedMessage: content }).quote, 'Asia/Jakarta')).toEqual(stored);
});

test('an ordinary quoted photo is passed on', () => {
  const { quote } = say('ini', { stanzaId: 'Q', quotedMessage: { imageMessage: photo } });
  expect(quote).toMatchObject({ text: 'lihat', attachment: { kind: 'image', mime: 'image/jpeg' } });
});

test.each([
  ['a status', { conversation: 'x' }, { remoteJid: 'status@broadcast' }],
  ['a channel post', { conversation: 'x' }, { remoteJid: '1@newsletter' }],
  ['an own message', { conversation: 'x' }, { fromMe: true }],
  ["the bot's other device", { conversation: 'x' }, { participant: '9001:2@lid' }],
  ['an empty envelope', { ephemeralMessage: {} }, {}],
  ['a stub', undefined, {}],
  ['a reaction', { reactionMessage: { text: '👍' } }, {}],
  ['an edit', { editedMessage: { message: { protocolMessage: { editedMessage: { conversation: 'x' } } } } }, {}],
  ['a group status', { groupStatusMessageV2: { message: { conversation: 'x' } } }, {}],
])('%s starts nothing', (_name, content, key) => {
  expect(read(content, key)).toBeUndefined();
});
