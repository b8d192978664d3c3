import { expect, test, vi } from 'vitest';
import { linkedChannel, startChannel, until } from './harness.ts';

test.each([408, 428, 500, 503, 515])('after %i the bot logs in again and hears what it missed', async (code) => {
  const { wa, channel, hear, offers } = await linkedChannel();
  wa.disconnect(code);
  await until(() => !channel.isOnline);
  expect((await hear(await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'halo'))).text).toBe('halo');
  expect([wa.logins, offers.length]).toEqual([2, 1]);
});

test.each([402, 403, 440])('after %i the bot stops and keeps its login', async (code) => {
  const { wa, channel, offers } = await linkedChannel();
  wa.disconnect(code);
  await until(() => channel.status().state === 'stopped');
  expect(channel.status().problem.en).toContain(`code ${code}`);
  channel.start();
  await until(() => channel.isOnline);
  expect(offers).toHaveLength(1);
});

test('after 411 the bot stops, and can be paired again', async () => {
  const { wa, channel, offers } = await linkedChannel();
  wa.disconnect(411);
  await until(() => channel.status().state === 'stopped');
  await channel.pair(wa.bot.phone);
  expect(await until(() => offers[1]?.code)).toHaveLength(8);
});

test('once unlinked on the phone, the bot pairs anew', async () => {
  const { wa, channel, offers, hear } = await linkedChannel();
  wa.unlink();
  await wa.scan(await until(() => offers[1]?.qr));
  await until(() => channel.isOnline);
  expect((await hear(await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'halo'))).text).toBe('halo');
});

test('405 brings a new lookup, whose version is kept for when the lookup fails', async () => {
  const env = { WA_WEB_VERSION: '' };
  const lookUpVersion = vi.fn().mockResolvedValueOnce('2.3000.1').mockResolvedValueOnce('2.3000.2');
  const { wa, channel, listener, auth } = await linkedChannel({ env, lookUpVersion });
  wa.disconnect(405, 'failure');
  await until(() => listener.online.mock.calls.length === 2);
  await channel.close();
  const restarted = startChannel(wa, { env, lookUpVersion, auth });
  await until(() => restarted.channel.isOnline);
  expect(wa.versions).toEqual(['2.3000.1', '2.3000.1', '2.3000.2', '2.3000.2']);
});

test('backlog that Baileys has acknowledged and still buffers is not lost with the socket', async () => {
  const { wa, channel, auth } = await linkedChannel();
  await channel.close();
  wa.faults.withholdOfflineMarker = true;
  const said = await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'halo');
  const restarted = startChannel(wa, { auth });
  await wa.waitUntilDelivered();
  wa.dropSocket();
  expect((await restarted.hear(said)).text).toBe('halo');
});
