import { getBinaryNodeChild, proto } from '@whiskeysockets/baileys';
import { expect, test } from 'vitest';
import { Rejected } from '../../../../src/chat/outbox/send-errors.ts';
import { linkedChannel, startChannel, startServer, until } from '../harness.ts';

const reply = (channel, address, more) =>
  channel.send({ id: channel.newMessageId(), chat: { kind: 'private', address }, content: { text: 'hai' }, ...more });
const tokensOfLast = (wa) => {
  const stanza = wa.received.findLast(({ tag }) => tag === 'message');
  return ['tctoken', 'cstoken'].filter((tag) => getBinaryNodeChild(stanza, tag));
};

test('statuses of both forms are acknowledged, live and in the backlog', async () => {
  const { wa, channel, auth, received } = await linkedChannel();
  const ani = wa.addPerson({ name: 'Ani' });
  const postBoth = () => ['status', 'message'].map((tag) => wa.postStatus(ani, tag));
  const ids = postBoth();
  await wa.waitUntilDelivered();
  await channel.close();
  ids.push(...postBoth());
  const said = await wa.say(ani, undefined, 'halo');
  await startChannel(wa, { auth }).hear(said);
  await wa.waitUntilDelivered();

  const answers = wa.received.filter(({ attrs }) => ids.includes(attrs.id));
  expect(answers.map(({ tag, attrs }) => [tag, attrs.error])).toEqual(ids.map(() => ['ack', undefined]));
  expect([wa.passStatusDeadline(), wa.logins, received]).toEqual([false, 2, []]);
});

test('a backlog of several batches arrives whole on one socket, and live messages follow', async () => {
  const { wa, channel, auth } = await linkedChannel();
  await channel.close();
  const ani = wa.addPerson({ name: 'Ani' });
  const ids = [];
  for (let index = 0; index < 350; index++) {
    if (index % 50 === 0) wa.postStatus(ani, 'status');
    ids.push((await wa.say(ani, undefined, `pesan ${index}`, { plaintext: true })).id);
  }
  const { received, hear } = startChannel(wa, { auth });
  await wa.waitUntilOnline(2);
  const live = await wa.say(ani, undefined, 'sekarang', { plaintext: true });
  await hear(live);
  await hear({ id: ids.at(-1) });
  expect(received.map(({ id }) => id).filter((id) => id !== live.id)).toEqual(ids);
  expect(wa.logins).toBe(2);
});

test.for([
  [429, /too many/],
  [400, /Check the number/],
])('a pairing code refused with %i is never shown, and a QR links instead', async ([reason, advice]) => {
  const wa = await startServer();
  wa.faults.refusePairingCode = reason;
  const { channel, offers, lines } = startChannel(wa, { env: { WA_PAIRING_NUMBER: `+${wa.bot.phone}` } });
  await until(() => channel.status().problem);
  expect(channel.status()).toEqual({ state: 'stopped', problem: { id: expect.any(String), en: expect.any(String) } });
  expect(channel.status().problem.en).toMatch(advice);
  expect(lines.join('\n')).toMatch(advice);
  expect(offers).toEqual([]);
  channel.start();
  await wa.scan(await until(() => offers[0]?.qr));
  await until(() => channel.isOnline);
});

test('a file that answers 403 is uploaded again', async () => {
  const { wa, channel, hear } = await linkedChannel();
  const file = await wa.media.document(Buffer.from('isi'), { fault: 'forbidden' });
  const said = await wa.say(wa.addPerson({ name: 'Ani' }), undefined, file);
  const chunks = [];
  for await (const chunk of channel.download((await hear(said)).attachment.content, 1000)) chunks.push(chunk);
  expect([String(Buffer.concat(chunks)), wa.media.reuploads]).toEqual(['isi', [said.id]]);
});

test("a private message carries the person's token or else ours, after a restart too", async () => {
  const { wa, channel: first, auth, hear } = await linkedChannel();
  const [ani, budi, citra] = ['Ani', 'Budi', 'Citra'].map((name) => wa.addPerson({ name }));
  wa.faults.requireToken = true;
  await wa.shareSalt();
  wa.giveToken(budi);
  wa.giveToken(citra, 1_700_000_000);
  await hear(await wa.say(ani, undefined, 'halo'));
  await wa.waitUntilDelivered();
  await first.close();

  const { channel } = startChannel(wa, { auth });
  await until(() => channel.isOnline);
  for (const [address, token, more] of [
    [ani.lid, 'cstoken'],
    [ani.jid, 'cstoken', { content: { text: 'lagi' } }],
    [budi.lid, 'tctoken'],
    [citra.lid, 'cstoken'],
  ]) {
    await reply(channel, address, more);
    expect(tokensOfLast(wa)).toEqual([token]);
  }
  await wa.until(() => wa.sent.length === 4);
  expect(wa.sent.map(({ text }) => text)).toEqual(['hai', 'lagi', 'hai', 'hai']);
});

test.for([undefined, 'lid'])('a reply carries the token that came with the message (hiding %s)', async (hide) => {
  const { wa, channel, hear } = await linkedChannel();
  wa.faults.requireToken = true;
  const { chat } = await hear(
    await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'halo', { withToken: true, hide }),
  );
  await reply(channel, chat.address);
  expect(tokensOfLast(wa)).toEqual(['tctoken']);
});

test('a login without the salt asks for it at the first 463, and takes it from the app state', async () => {
  const { wa, channel } = await linkedChannel();
  const ani = wa.addPerson({ name: 'Ani' });
  wa.faults.requireToken = true;
  await expect(reply(channel, ani.lid)).rejects.toThrow(Rejected);
  const query = await wa.until(() => wa.received.find(({ attrs }) => attrs.xmlns === 'w:sync:app:state'));
  expect(query.content[0].content[0].attrs).toMatchObject({ name: 'regular_high', return_snapshot: 'true' });

  // The server keeps no app state, so Baileys' decoder is handed the record: a value (2) with the action (80).
  const record = proto.SyncActionData.encode({ index: Buffer.from('["nct_salt_sync"]') });
  record.uint32(0x12).fork().uint32(0x282).fork().uint32(0x0a).bytes(wa.salt).ldelim().ldelim();
  proto.SyncActionData.decode(record.finish());
  await reply(channel, ani.lid);
  expect(tokensOfLast(wa)).toEqual(['cstoken']);
});
