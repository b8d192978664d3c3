// Each test shows a fault of plain Baileys. When one fails after an upgrade, delete the patch that it names.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setImmediate as turn } from 'node:timers/promises';
import { getBinaryNodeChild, proto } from '@whiskeysockets/baileys';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bareSocket, closed, memoryAuth, nextQr, pairAuth } from '../../../support/whatsapp/client.ts';
import { node, notification } from '../../../support/whatsapp/server.ts';
import { startServer, until } from '../harness.ts';

function open(wa, auth, config) {
  const socket = bareSocket(wa, auth, { retryRequestDelayMs: 0, shouldSyncHistoryMessage: () => false, ...config });
  onTestFinished(() => socket.end(undefined));
  return socket;
}

async function linked() {
  const wa = await startServer();
  const auth = await pairAuth(wa);
  const socket = open(wa, auth);
  await wa.waitUntilOnline();
  return { wa, auth, socket, ani: wa.addPerson({ name: 'Ani' }) };
}

/** Afterwards, each side has handled what the other sent before. */
const roundTrip = (socket) =>
  socket.query({ tag: 'iq', attrs: { type: 'get', xmlns: 'w:p' }, content: [{ tag: 'ping', attrs: {} }] });

test('statuses: a <status> gets no answer, and the stream is closed for it', async () => {
  const { wa, socket, ani } = await linked();
  wa.postStatus(ani, 'status');
  await roundTrip(socket);
  await roundTrip(socket);
  const ending = closed(socket);
  expect(wa.passStatusDeadline()).toBe(true);
  await ending;
});

test('statuses: an unreadable one is refused, and holds back the backlog', async () => {
  const { wa, auth, socket, ani } = await linked();
  const id = wa.postStatus(ani, 'message');
  const refusals = () => wa.received.filter(({ attrs }) => attrs.id === id && attrs.error === '500').length;
  await wa.until(() => refusals() === 1);
  await socket.end(undefined);
  const said = await wa.say(ani, undefined, 'halo', { plaintext: true });
  open(wa, auth, { shouldIgnoreJid: (jid) => jid === 'status@broadcast' });
  await wa.until(() => refusals() === 2);
  expect([wa.pending, said.acknowledgedAt]).toEqual([2, undefined]);
});

test('backlog: one batch is asked for, and live messages wait behind the rest', async () => {
  const { wa, auth, socket, ani } = await linked();
  await socket.end(undefined);
  for (let index = 0; index < 110; index++) await wa.say(ani, undefined, 'tadi', { plaintext: true });
  const next = open(wa, auth);
  await wa.until(() => wa.pending <= 5);
  await wa.say(ani, undefined, 'sekarang', { plaintext: true });
  await roundTrip(next);
  expect(wa.received.filter((stanza) => getBinaryNodeChild(stanza, 'offline_batch'))).toHaveLength(1);
  expect(wa.pending).toBe(6);
});

test('pairing: a refused code is returned, and a request for a new secret is ignored', async () => {
  const wa = await startServer();
  wa.faults.refusePairingCode = 429;
  const auth = memoryAuth();
  const secret = auth.creds.advSecretKey;
  const socket = open(wa, auth);
  await nextQr(socket);
  wa.sendNode(notification('companion_reg_refresh', []));
  expect(await socket.requestPairingCode(wa.bot.phone)).toHaveLength(8);
  await roundTrip(socket);
  expect(auth.creds.advSecretKey).toBe(secret);
});

test('contact-tokens and acks: a reply has no token, and counts as sent though it is refused', async () => {
  expect('nctSalt' in proto.HistorySync.prototype).toBe(false);
  expect('nctSaltSyncAction' in proto.SyncActionValue.prototype).toBe(false);
  const { wa, socket, ani } = await linked();
  wa.faults.requireToken = true;
  await wa.say(ani, undefined, 'halo', { withToken: true });
  await wa.waitUntilDelivered();
  const { key } = await socket.sendMessage(ani.lid, { text: 'hai', linkPreview: null });
  expect((await wa.until(() => wa.rejected[0])).id).toBe(key.id);
});

test('hand-over: the key that a message used up is saved before the message is emitted', async () => {
  const { wa, auth, socket, ani } = await linked();
  const order = [];
  const { set } = auth.keys;
  auth.keys.set = (data) => {
    if (Object.values(data['pre-key'] ?? {}).includes(null)) order.push('key');
    return set(data);
  };
  socket.ev.on('messages.upsert', () => order.push('message'));
  await wa.say(ani, undefined, 'halo');
  await until(() => order.length >= 2);
  expect(order).toEqual(['key', 'message']);
});

test('refused-upgrade: an HTTP error leaves the socket waiting', async () => {
  const proxy = createServer((_request, response) => response.writeHead(403).end());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const socket = open({ env: { WA_SOCKET_URL: `ws://127.0.0.1:${proxy.address().port}` } }, memoryAuth());
  const ended = vi.fn();
  void closed(socket).then(ended);
  await new Promise((resolve) => socket.ws.once('unexpected-response', resolve));
  await turn();
  expect([socket.ws.isConnecting, ended.mock.calls]).toEqual([true, []]);
});

test('view-once: one form of the notice is dropped', async () => {
  const { wa, socket, ani } = await linked();
  const heard = [];
  socket.ev.on('messages.upsert', ({ messages }) => heard.push(...messages.map(({ key }) => key.id)));
  for (const type of ['view_once_unavailable_fanout', 'view_once'])
    wa.sendNode(node('message', { id: type, from: ani.lid, t: 1_700_000_000 }, [node('unavailable', { type })]));
  await until(() => heard.includes('view_once'));
  expect(heard).toEqual(['view_once']);
});
