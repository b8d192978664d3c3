import { useMultiFileAuthState } from '@whiskeysockets/baileys';
import { expect, test } from 'vitest';
import { tempDir } from '../../support/basics.ts';
import { bareSocket } from './bare-socket.ts';
import { startChannel, startServer, until } from './harness.ts';

test("another bot's folder logs in, keeps its Signal sessions, and stays out after a logout", async () => {
  const wa = await startServer();
  const ani = wa.addPerson({ name: 'Ani' });
  const group = wa.addGroup({ subject: 'Lab', admins: [ani] });
  const auth = tempDir();
  const { state, saveCreds } = await useMultiFileAuthState(auth);

  const pairing = bareSocket(wa, state);
  await wa.scan(await until(() => pairing.updates.find(({ qr }) => qr)?.qr));
  const old = bareSocket(wa, state);
  await wa.waitUntilOnline();
  await wa.say(ani, group, 'sebelum');
  await wa.say(ani, undefined, 'sebelum');
  await until(() => old.heard.length === 2);
  await wa.waitUntilDelivered();
  await old.socket.end(undefined);
  await saveCreds();

  const moved = startChannel(wa, { auth });
  await until(() => moved.channel.isOnline);
  const before = wa.received.length;
  for (const chat of [group, undefined]) {
    expect((await moved.hear(await wa.say(ani, chat, 'sesudah'))).text).toBe('sesudah');
  }
  expect(wa.received.slice(before).filter(({ attrs }) => attrs.type === 'retry')).toEqual([]);
  expect(moved.offers).toEqual([]);
  expect(moved.lines.join('\n')).toContain('copied into login.db');

  wa.unlink();
  await until(() => moved.offers.length === 1);
  await moved.channel.close();
  const sockets = wa.versions.length;
  const restarted = startChannel(wa, { auth });
  await until(() => restarted.offers.length === 1);
  expect(wa.versions).toHaveLength(sockets + 1);
});
