import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { linkedChannel, until } from './harness.ts';

test('messages and files go both ways', async () => {
  const { wa, channel, hear, listener, lines } = await linkedChannel();
  const ani = wa.addPerson({ name: 'Ani' });
  const group = wa.addGroup({ subject: 'Kelas', admins: [ani], ephemeral: 86_400 });
  const reply = async ({ id, chat, handle, text }, content) => {
    const outgoing = { id: channel.newMessageId(), chat, content, request: { id, handle, text } };
    await channel.send(outgoing);
    return wa.nextSent((sent) => sent.id === outgoing.id);
  };

  const request = await hear(await wa.say(ani, group, 'bikin situs', { mentionBot: true }));
  expect(request).toMatchObject({
    chat: { kind: 'group', address: group.jid },
    sender: { addresses: [ani.lid, ani.jid], phone: ani.phone, name: 'Ani' },
    text: 'bikin situs',
    mentionsBot: true,
  });

  const stopTyping = channel.showTyping(request.chat);
  const answer = await reply(request, { text: `jadi: ${wa.env.WA_MEDIA_URL}/site` });
  stopTyping();
  expect(answer.message.extendedTextMessage).toMatchObject({
    text: `jadi: ${wa.env.WA_MEDIA_URL}/site`,
    contextInfo: { stanzaId: request.id, participant: ani.lid, expiration: 86_400 },
  });
  const typing = () => wa.presences.filter(({ chat }) => chat === group.jid).map(({ state }) => state);
  await until(() => typing().includes('paused'));
  expect(typing()[0]).toBe('composing');

  expect(await hear(await wa.say(ani, group, 'makasih', { quote: answer, hide: 'phone' }))).toMatchObject({
    chat: { name: 'Kelas' },
    sender: { addresses: [ani.lid, ani.jid] },
    quote: { id: answer.id, fromBot: true },
  });

  const bytes = Buffer.from('a,b\n1,2\n');
  const upload = await hear(await wa.say(ani, undefined, await wa.media.document(bytes, { fileName: 'a.csv' })));
  expect(upload).toMatchObject({ chat: { kind: 'private', address: ani.lid }, attachment: { name: 'a.csv' } });
  expect(await buffer(channel.download(upload.attachment.content, 100))).toEqual(bytes);

  const drawing = await reply(upload, { file: { name: 'a.svg', mime: 'image/svg+xml', bytes } });
  expect(drawing.message.documentMessage).toMatchObject({ fileName: 'a.svg', mimetype: 'image/svg+xml' });
  expect(drawing.message.documentMessage.contextInfo?.stanzaId).toBeFalsy();
  const photo = await reply(request, { file: { name: 'a.png', mime: 'image/png', bytes } });
  expect(photo.message.imageMessage.mimetype).toBe('image/png');
  expect(await Promise.all([drawing, photo].map(({ message }) => wa.media.read(message)))).toEqual([bytes, bytes]);
  expect(group.metadataQueries).toBe(1);

  listener.receive.mockImplementationOnce(() => {
    throw new Error('disk full');
  });
  await wa.say(ani, group, 'hilang');
  expect((await hear(await wa.say(ani, group, 'sampai'))).text).toBe('sampai');
  expect(lines.join('\n')).toMatch(/could not be taken in.*disk full/);
  expect(lines.join('\n')).not.toMatch(/bikin|makasih|hilang|sampai/);
  expect(wa.logins).toBe(1);
});

test('roles are asked of WhatsApp each time (A3), and sending follows the group', async () => {
  const { wa, channel, hear, listener } = await linkedChannel();
  const [ani, budi] = ['Ani', 'Budi'].map((name) => wa.addPerson({ name }));
  const group = wa.addGroup({ subject: 'Kelas', admins: [ani], members: [budi] });
  const role = (address) => channel.roleIn(group.jid, [address]);

  expect([await role(ani.lid), await role(ani.jid), await role(budi.lid)]).toEqual(['admin', 'admin', 'member']);
  expect(await role(`${ani.phone}@lid`)).toBe('outsider');
  group.demote(ani, { silent: true });
  group.remove(budi, { silent: true });
  expect([await role(ani.lid), await role(budi.lid)]).toEqual(['member', 'outsider']);
  wa.faults.metadataError = 429;
  expect(await role(ani.lid)).toBe('unknown');
  wa.faults.metadataError = undefined;

  const chat = { kind: 'group', address: group.jid };
  const send = () => channel.send({ id: channel.newMessageId(), chat, content: { text: 'halo' } });
  const timerOfNextSend = async () => {
    await send();
    return (await wa.nextSent()).message.extendedTextMessage.contextInfo?.expiration;
  };
  expect(await timerOfNextSend()).toBeUndefined();
  group.setEphemeral(60);
  await hear(await wa.say(ani, group, 'sudah'));
  expect(await timerOfNextSend()).toBe(60);

  group.setEphemeral(90, { silent: true });
  wa.dropSocket();
  await until(() => !channel.isOnline);
  expect(await role(ani.lid)).toBe('unknown');
  await expect(send()).rejects.toThrow('not connected');
  channel.showTyping(chat)();
  await until(() => listener.online.mock.calls.length === 2);
  expect(await timerOfNextSend()).toBe(90);
});

test('who joins a group is reported, but not the bot itself', async () => {
  const { wa, listener } = await linkedChannel();
  const [ani, cici] = ['Ani', 'Cici'].map((name) => wa.addPerson({ name }));
  const group = wa.addGroup({ subject: 'Kelas', admins: [ani] });
  for (const person of [wa.bot, cici]) group.add(person);
  await until(() => listener.joined.mock.calls.length > 0);
  expect(listener.joined.mock.calls).toMatchObject([[group.jid, { addresses: [cici.lid, cici.jid] }]]);
});
