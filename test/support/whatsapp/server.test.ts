import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { type AuthenticationState, downloadMediaMessage, type WASocket } from '@whiskeysockets/baileys';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { bareSocket, closed, memoryAuth, nextQr, pairAuth } from './client.ts';
import { type Group, node, type Person, startWhatsAppServer, type WhatsAppServer } from './server.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

describe('pairing', () => {
  async function unpaired() {
    const wa = await startWhatsAppServer();
    onTestFinished(wa.close);
    const auth = memoryAuth();
    const socket = bareSocket(wa, auth);
    return { wa, auth, socket, end: closed(socket), qr: await nextQr(socket) };
  }

  test('takes the right code and no other', async () => {
    const { wa, auth, socket, end } = await unpaired();
    const code = await socket.requestPairingCode(wa.bot.phone);
    await expect(wa.typeCode('AAAA-AAAA')).rejects.toThrow('not the pairing code');
    await wa.typeCode(`${code.slice(0, 4)}-${code.slice(4)}`);
    expect(await end).toBe(515);
    expect(auth.creds.me.id).toBe(`${wa.bot.phone}:7@s.whatsapp.net`);
  });

  test('a QR code with a stale secret is turned down', async () => {
    const { wa, qr } = await unpaired();
    await expect(wa.scan(qr.split(',').with(3, 'AAAA').join(','))).rejects.toThrow('turned the pairing down');
  });

  test('an unlinked device cannot log in', async () => {
    const { wa, auth, end, qr } = await unpaired();
    await wa.scan(qr);
    await end;
    wa.unlink();
    expect(await closed(bareSocket(wa, auth))).toBe(401);
  });
});

test('an error inside the server fails waits and close', async () => {
  const wa = await startWhatsAppServer();
  const socket = bareSocket(wa, memoryAuth());
  await nextQr(socket);
  await socket.sendNode(node('message', { id: 'A', to: wa.bot.lid }));
  await expect(wa.nextSent()).rejects.toThrow('no paired bot');
  await expect(wa.close()).rejects.toThrow('no paired bot');
});

describe('a paired socket', () => {
  let wa: WhatsAppServer;
  let auth: AuthenticationState;
  let socket: WASocket;
  let ana: Person;
  let budi: Person;
  let group: Group;
  const inbox = [];
  const outbox = new Map();

  async function connect() {
    const login = wa.logins + 1;
    socket = bareSocket(wa, auth, { retryRequestDelayMs: 0, getMessage: async ({ id }) => outbox.get(id) });
    socket.ev.on('messages.upsert', ({ messages, type }) => inbox.push(...messages.map((m) => ({ ...m, type }))));
    await wa.waitUntilOnline(login);
  }

  async function reconnectAfter(fault) {
    const end = closed(socket);
    await fault();
    const code = await end;
    await connect();
    return code;
  }

  const copiesOf = ({ id }) => inbox.filter(({ key, message }) => key.id === id && message);
  const arrival = (said, copy = 0) =>
    eventually(() => {
      expect(copiesOf(said)[copy]).toBeDefined();
      return copiesOf(said)[copy];
    });

  async function roundTrip(chat, text) {
    const { key, message } = await socket.sendMessage(chat, { text, linkPreview: null });
    outbox.set(key.id, message);
    return wa.nextSent(({ id }) => id === key.id);
  }

  beforeAll(async () => {
    wa = await startWhatsAppServer();
    ana = wa.addPerson({ name: 'Ana', phone: '6281200000001' });
    budi = wa.addPerson({ name: 'Budi' });
    group = wa.addGroup({ subject: 'Lab', members: [budi], admins: [ana], ephemeral: 86400 });
    auth = await pairAuth(wa);
    // As after a first history sync; otherwise Baileys holds events back while it waits for one.
    auth.creds.accountSyncCounter = 1;
    await connect();
  });

  afterAll(() => wa.close());

  test('exchanges encrypted group messages, with mentions and quotes', async () => {
    const said = await wa.say(ana, group, 'halo', { mentionBot: true });
    expect(await arrival(said)).toMatchObject({
      key: { remoteJid: group.jid, participant: ana.lid, participantAlt: ana.jid },
      pushName: 'Ana',
      type: 'notify',
      message: {
        extendedTextMessage: {
          text: `@${wa.bot.lid.split('@')[0]} halo`,
          contextInfo: { mentionedJid: [wa.bot.lid], expiration: 86400 },
        },
      },
    });
    const reply = await roundTrip(group.jid, 'hai');
    expect(reply).toMatchObject({ chat: group.jid, text: 'hai' });
    const quoting = await arrival(await wa.say(budi, group, 'setuju', { quote: reply }));
    expect(quoting.message.extendedTextMessage.contextInfo).toMatchObject({
      stanzaId: reply.id,
      participant: wa.bot.lid,
    });
    expect([said.retries, wa.unreadable.size]).toEqual([0, 0]);
  });

  test('a group can go by phone numbers', async () => {
    const citra = wa.addPerson({ name: 'Citra' });
    const old = wa.addGroup({ subject: 'Old', members: [citra], addressing: 'pn' });
    const { key } = await arrival(await wa.say(citra, old, 'halo'));
    expect(key).toMatchObject({ participant: citra.jid, participantAlt: citra.lid });
    expect((await roundTrip(old.jid, 'hai')).text).toBe('hai');
  });

  test.each([
    ['phone', 'lid'],
    ['lid', 'jid'],
  ])('a private chat works with the %s hidden, and after it shows', async (hide, shown) => {
    const person = wa.addPerson({ name: 'Dewi' });
    const { key } = await arrival(await wa.say(person, undefined, 'halo', { hide }));
    expect([key.remoteJid, key.remoteJidAlt]).toEqual([person[shown], undefined]);
    expect(await roundTrip(person[shown], 'hai')).toMatchObject({ to: person, text: 'hai' });
    expect((await arrival(await wa.say(person, undefined, 'lagi'))).key.remoteJidAlt).toBe(person.jid);
  });

  test('what was not acknowledged comes as backlog, and nothing else does', async () => {
    const before = await wa.say(ana, group, 'before', { plaintext: true });
    await wa.waitUntilDelivered();
    await arrival(before);
    wa.goDeaf();
    const missed = await wa.say(ana, group, 'missed', { timestamp: 1700000000 });
    await expect(socket.query(node('iq', { type: 'get', xmlns: 'w:p' }, [node('ping')]), 100)).rejects.toThrow(
      'Timed Out',
    );
    expect([wa.pending, missed.acknowledgedAt]).toEqual([1, undefined]);
    expect(await reconnectAfter(wa.dropSocket)).toBe(428);
    expect(await arrival(missed)).toMatchObject({ type: 'append', messageTimestamp: 1700000000 });
    await wa.waitUntilDelivered();
    expect(missed.acknowledgedAt).toBeGreaterThanOrEqual(before.acknowledgedAt);
    expect(copiesOf(before)).toHaveLength(1);
  });

  test('redelivers, and answers the retry that a used ciphertext causes', async () => {
    const said = await wa.say(ana, group, 'twice');
    // Without a pause, so that the receipt for each copy is still on its way.
    await wa.redeliver(said.id);
    await wa.redeliver(said.id, { sameCiphertext: true });
    // The fresh copy is acknowledged by now, and the used one has only just left.
    expect(said.retries).toBe(0);
    expect((await arrival(said, 2)).message.extendedTextMessage.text).toBe('twice');
    expect(said.retries).toBe(1);
  });

  test('asks again for a message whose key was already used, as after a crash', async () => {
    const lostWrite = vi.spyOn(auth.keys, 'set').mockImplementation(() => {});
    await roundTrip(group.jid, 'sent, but the key store never heard');
    lostWrite.mockRestore();
    const { id, text } = await roundTrip(group.jid, 'found');
    expect(text).toBe('found');
    expect(wa.received.filter(({ tag, attrs }) => tag === 'message' && attrs.id === id)).toHaveLength(2);
    expect(wa.unreadable.size).toBe(0);
  });

  test('group changes are notified unless silent, and show in the metadata', async () => {
    const team = wa.addGroup({ subject: 'Team', admins: [ana] });
    const updates = [];
    socket.ev.on('group-participants.update', ({ action, participants }) => updates.push([action, participants[0].id]));
    const actions = ['add', 'promote', 'demote', 'remove'];
    team.demote(ana, { silent: true });
    for (const action of actions) team[action](budi);
    await eventually(() => expect(updates).toEqual(actions.map((action) => [action, budi.lid])));
    expect((await socket.groupMetadata(team.jid)).participants).toMatchObject([
      { id: ana.lid, phoneNumber: ana.jid, admin: null },
      { id: wa.bot.lid },
    ]);
    wa.faults.metadataError = 429;
    await expect(socket.groupMetadata(team.jid)).rejects.toMatchObject({ data: 429 });
    wa.faults.metadataError = undefined;
    expect(team.metadataQueries).toBe(2);
    await wa.waitUntilDelivered();
  });

  test('rejects a send, and sees typing', async () => {
    const updates = [];
    socket.ev.on('messages.update', (batch) => updates.push(...batch.map(({ update }) => update)));
    // While Baileys buffers events, it may merge an update into the message's upsert.
    socket.ev.on('messages.upsert', ({ messages }) => updates.push(...messages));
    wa.faults.ackError = 463;
    await socket.sendMessage(ana.lid, { text: 'refused' });
    await socket.sendPresenceUpdate('composing', ana.lid);
    await wa.until(() => wa.presences.some(({ chat, state }) => chat === ana.lid && state === 'composing'));
    wa.faults.ackError = undefined;
    await eventually(() =>
      expect(updates).toContainEqual(
        expect.objectContaining({ status: 0, messageStubParameters: expect.arrayContaining(['463']) }),
      ),
    );
    expect(wa.rejected.map(({ text }) => text)).toEqual(['refused']);
    expect(wa.sent.map(({ text }) => text)).not.toContain('refused');
  });

  test('takes an upload and serves it back', async () => {
    const document = Buffer.from('isi berkas');
    wa.trustInProcess();
    await socket.sendMessage(group.jid, { document, mimetype: 'text/plain', fileName: 'a.txt' });
    const { message } = await wa.nextSent((sent) => sent.message.documentMessage);
    expect(await wa.media.read(message)).toEqual(document);
    const certificate = wa.env.NODE_EXTRA_CA_CERTS;
    expect([statSync(dirname(certificate)).mode & 0o5, statSync(certificate).mode & 0o4]).toEqual([5, 4]);
  });

  test('serves media that Baileys can decrypt, with each fault', async () => {
    const bytes = Buffer.alloc(5000, 'x');
    const urlOf = ({ imageMessage }) => wa.env.WA_MEDIA_URL + imageMessage.directPath;
    const get = async (fault) => fetch(urlOf(await wa.media.image(bytes, { fault })));
    const download = async (fault) => {
      const message = await wa.media.image(bytes, { fault });
      const imageMessage = { mediaKey: message.imageMessage.mediaKey, url: urlOf(message) };
      return downloadMediaMessage({ key: {}, message: { imageMessage } }, 'buffer', {});
    };
    expect(await download()).toEqual(bytes);
    expect(await download('corrupt')).not.toEqual(bytes);
    expect((await get('404')).status).toBe(404);
    await expect(get('cut').then((response) => response.arrayBuffer())).rejects.toThrow();
    const stalled = (await get('stall')).arrayBuffer().catch(() => 'failed');
    expect(await Promise.race([stalled, new Promise((resolve) => setTimeout(resolve, 100, 'open'))])).toBe('open');
  });

  test('a re-upload mends expired media only', async () => {
    const receive = async (fault) =>
      arrival(await wa.say(ana, group, await wa.media.image(Buffer.alloc(9), { fault })));
    const { message } = await socket.updateMediaMessage(await receive('expired'));
    expect((await fetch(wa.env.WA_MEDIA_URL + message.imageMessage.directPath)).status).toBe(200);
    await expect(socket.updateMediaMessage(await receive('404'))).rejects.toThrow('re-upload');
  });

  test.each([401, 403, 405, 408, 411, 428, 440, 500, 503, 515])('disconnects with %i in both ways', async (code) => {
    expect(await reconnectAfter(() => wa.disconnect(code))).toBe(code);
    expect(await reconnectAfter(() => wa.disconnect(code, 'failure'))).toBe(code);
  });

  test('refuses a login on request, and a second login replaces the first', async () => {
    wa.faults.refuseLogin = 405;
    expect(await closed(bareSocket(wa, auth))).toBe(405);
    wa.faults.refuseLogin = undefined;
    const first = closed(socket);
    await connect();
    expect(await first).toBe(440);
  });
});
