import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OperatorError } from '../../../src/base/errors.ts';
import { tempDir } from '../../support/basics.ts';
import { notification } from '../../support/whatsapp/server.ts';
import { startChannel, startServer, until } from './harness.ts';

test('an abandoned code does not spoil the next, and the link survives a restart', async () => {
  const wa = await startServer();
  const env = { WA_PAIRING_NUMBER: '0812-0000-0000' };
  const abandoned = startChannel(wa, { env });
  await until(() => abandoned.offers.length > 0);
  await abandoned.channel.close();

  const { channel, offers, auth } = startChannel(wa, { env, auth: abandoned.auth });
  await until(() => offers.length === 1);
  await channel.pair(wa.bot.phone);
  await wa.typeCode(await until(() => offers[1]?.code));
  await until(() => channel.isOnline);
  expect(offers.map(({ kind }) => kind)).toEqual(['code', 'code']);
  await expect(channel.pair(wa.bot.phone)).rejects.toThrow(OperatorError);
  await channel.close();

  const backlog = await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'tadi');
  const restarted = startChannel(wa, { env, auth });
  expect((await restarted.hear(backlog)).text).toBe('tadi');
  expect(restarted.offers).toEqual([]);
});

test('pairing stops after three unused rounds, and start begins again', async () => {
  const wa = await startServer();
  const { channel, offers } = startChannel(wa);
  for (const round of [1, 2, 3]) {
    await until(() => offers.length === round);
    channel.start();
    expect(channel.status()).toEqual({ state: 'pairing', qr: offers.at(-1).qr });
    wa.disconnect(408);
  }
  await until(() => channel.status().state === 'stopped');
  expect(channel.status().problem.en).toMatch(/expired unused/);
  channel.start();
  await until(() => offers.length === 4);
  expect(wa.versions).toHaveLength(4);
});

test('a QR still pairs after WhatsApp has asked for a new secret', async () => {
  const wa = await startServer();
  const { channel, offers } = startChannel(wa);
  await until(() => offers.length === 1);
  wa.sendNode(notification('companion_reg_refresh', []));
  const qr = await until(() => offers[1]?.qr);
  expect(qr).not.toBe(offers[0].qr);
  await wa.scan(qr);
  await until(() => channel.isOnline);
});

test('an account that needs a passkey is told so, and another can be linked afterwards', async () => {
  const wa = await startServer();
  const { channel, offers, lines } = startChannel(wa);
  await until(() => offers.length === 1);
  wa.sendNode(notification('passkey_prologue_request', []));
  await until(() => channel.status().state === 'stopped');
  expect(channel.status().problem.en).toContain('passkey');
  expect(lines.join('\n')).toContain('passkey');
  channel.start();
  await wa.scan(await until(() => offers[1]?.qr));
  await until(() => channel.isOnline);
});

test('a damaged login file is reported and left as it is', async () => {
  const auth = tempDir();
  const damaged = 'not a database '.repeat(100);
  writeFileSync(join(auth, 'login.db'), damaged);
  const { channel } = startChannel(await startServer(), { auth });
  expect(channel.status()).toMatchObject({ state: 'stopped', problem: { en: expect.stringContaining('login.db') } });
  expect(readFileSync(join(auth, 'login.db'), 'utf8')).toBe(damaged);
});

test("a proxy's HTTP error is retried, and not taken for WhatsApp's code", async () => {
  let requests = 0;
  const proxy = createServer((_request, response) => response.writeHead(403).end(String(++requests)));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const env = { WA_SOCKET_URL: `ws://127.0.0.1:${proxy.address().port}` };
  const { channel, lines } = startChannel(await startServer(), { env });
  await until(() => requests === 2);
  expect(channel.status().state).toBe('connecting');
  expect(lines.join('\n')).toMatch(/failed\. Trying again in 1 s\. \(HTTP 403\)/);
});
