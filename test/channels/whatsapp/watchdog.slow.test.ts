import { setImmediate as turn } from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { LoginStore } from '../../../src/channels/whatsapp/login.ts';
import { Watchdog } from '../../../src/channels/whatsapp/watchdog.ts';
import { node } from '../../support/whatsapp/server.ts';
import { bareSocket } from './bare-socket.ts';
import { linkedChannel, until } from './harness.ts';

// Only intervals are ours to move. The clock stays real, so Baileys finds its pings answered in time.
beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => void vi.useRealTimers());

async function pass(seconds) {
  for (let passed = 0; passed < seconds; passed += 15) {
    vi.advanceTimersByTime(15_000);
    await turn();
  }
}
/** Unlike `until`, this does not move the fake timers. */
async function settle(check) {
  while (!check()) await new Promise((resolve) => setTimeout(resolve, 10));
}
const stalls = (lines) => lines.filter((line) => line.includes('stalled')).length;

async function withoutMarker() {
  const bot = await linkedChannel();
  bot.wa.faults.withholdOfflineMarker = true;
  bot.wa.disconnect(515);
  await settle(() => bot.wa.logins === 2 && bot.channel.isOnline);
  return bot;
}

test('a healthy socket is left alone however quiet it is', async () => {
  const { wa, hear, lines } = await linkedChannel();
  await pass(600);
  await hear(await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'halo'));
  expect([wa.logins, stalls(lines)]).toEqual([1, 0]);
});

test('a backlog that never ends brings a new socket, and the next gets twice as long', async () => {
  const { wa, channel, lines } = await withoutMarker();
  for (const [index, seconds] of [60, 120].entries()) {
    await pass(seconds - 15);
    expect(stalls(lines)).toBe(index);
    await pass(15);
    expect(stalls(lines)).toBe(index + 1);
    await settle(() => wa.logins === index + 3 && channel.isOnline);
  }
});

test('a backlog that moves is given time, and a live message ends the watch', async () => {
  const { wa, lines, hear } = await withoutMarker();
  const ani = wa.addPerson({ name: 'Ani' });
  for (const id of ['A', 'B', 'C']) {
    await pass(45);
    wa.sendNode(node('receipt', { id, from: wa.bot.lid, offline: '1' }));
    await settle(() => wa.received.some(({ tag, attrs }) => tag === 'ack' && attrs.id === id));
  }
  await hear(await wa.say(ani, undefined, 'halo'));
  await pass(600);
  expect([wa.logins, stalls(lines)]).toEqual([2, 0]);
});

test('a socket that falls silent is replaced, and what it missed is heard', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  const { wa, hear } = await linkedChannel();
  wa.goDeaf();
  const said = await wa.say(wa.addPerson({ name: 'Ani' }), undefined, 'halo');
  await pass(75);
  await until(() => wa.logins === 2);
  expect((await hear(said)).text).toBe('halo');
});

test('a socket whose message queue hangs is ended', async () => {
  const { wa, channel, auth } = await linkedChannel();
  await channel.close();
  const login = new LoginStore(auth);
  onTestFinished(() => login.close());
  const { socket, updates, log, lines } = bareSocket(wa, login.authState());
  new Watchdog(log).watch(socket);
  await settle(
    () => updates.some((u) => u.connection === 'open') && updates.some((u) => u.receivedPendingNotifications),
  );
  void socket.messageMutex.mutex(() => new Promise(() => {}));
  await pass(120);
  expect(socket.ws.isOpen).toBe(true);
  await pass(15);
  await until(() => updates.some(({ connection }) => connection === 'close'));
  expect(lines.join('\n')).toContain('stuck unread');
});
