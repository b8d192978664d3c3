import { proto } from '@whiskeysockets/baileys';
import { expect, test } from 'vitest';
import { translate } from '../../../src/channels/whatsapp/incoming.ts';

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
])('view-once content is not passed on, even when quoted (%#)', (content) => {
  expect(read(content)).toBeUndefined();
  expect(say('ini', { stanzaId: 'Q', quotedMessage: content }).quote).toEqual({ id: 'Q', fromBot: false, text: '' });
});

test.each([
  ['view-once', { message: { viewOnceMessageV2: { message: { imageMessage: photo } } } }],
  ['view-once', { key: { isViewOnce: true } }],
  ['undecryptable', { messageStubType: proto.WebMessageInfo.StubType.CIPHERTEXT }],
  ['nothing-to-read', { message: { locationMessage: { name: 'Kampus' } } }],
  ['noise', { message: { reactionMessage: { text: '👍' }, messageContextInfo: {} } }],
  ['noise', { message: { senderKeyDistributionMessage: {} } }],
  ['album', { message: { albumMessage: { expectedImageCount: 2 } } }],
  ['noise', { messageStubType: proto.WebMessageInfo.StubType.GROUP_PARTICIPANT_ADD }],
])('what is not passed on is told apart: %s (%#)', (expected, raw) => {
  const key = { id: 'M1', remoteJid: '120@g.us', participant: ANI[0], ...raw.key };
  const { kind, reason } = translate({ ...raw, key }, around);
  expect(reason ?? kind).toBe(expected);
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
  ['a stub', undefined, {}],
  ['a reaction', { reactionMessage: { text: '👍' } }, {}],
  ['an edit', { editedMessage: { message: { protocolMessage: { editedMessage: { conversation: 'x' } } } } }, {}],
  ['a group status', { groupStatusMessageV2: { message: { conversation: 'x' } } }, {}],
])('%s starts nothing', (_name, content, key) => {
  expect(read(content, key)).toBeUndefined();
});
