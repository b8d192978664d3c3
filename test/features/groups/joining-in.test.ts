import { expect, test, vi } from 'vitest';
import { isQuiet } from '../../../src/features/groups/store.ts';
import { startBot } from '../../support/bot.ts';
import { stopClockAt } from '../../support/clock.ts';

const ADMIN = { group: 'kelas', admin: true };
const IN_JAKARTA = { BOT_TIMEZONE: 'Asia/Jakarta' };

async function startGroup(values) {
  const bot = await startBot(values);
  const { say, sql } = bot;
  const overhear = (from, text) => say(from, text, { group: 'kelas', addressed: false });
  const tally = (kind) => sql('SELECT count FROM group_tallies WHERE kind = ?', kind)[0]?.count ?? 0;
  return {
    ...bot,
    tally,
    set: (words) => say('ani', `/set ${words}`, ADMIN),
    /** Six messages, an hour after the last glance. */
    async chat() {
      sql('UPDATE group_tallies SET last_at = last_at - 3600000');
      await say('ani', '/ping', ADMIN);
      for (let i = 0; i < 5; i++) await overhear(i % 2 ? 'budi' : 'eka', 'hubungi 0812-3456-7890');
      return overhear('budi', 'lulus!');
    },
    heard: async (already) => already || vi.waitUntil(() => overhear('eka', 'hm'), 10_000),
  };
}

test('it joins in only when admins allow, without tools or a personal budget, and up to the cap', async () => {
  const { set, chat, heard, tally, gateway, sql, say } = await startGroup();
  await set('quiet off');
  await chat();
  await set('join chat');
  await set('cap 2');
  for (const [stop, undo] of [
    ['/mute', '/unmute'],
    ['/trigger commands', '/trigger name'],
  ]) {
    await say('ani', stop, ADMIN);
    await chat();
    await say('ani', undo, ADMIN);
  }
  expect(tally('glance')).toBe(0);

  gateway.script('Selamat!', '🎉');
  expect(await heard(await chat())).toBe('Selamat!');
  expect(JSON.stringify(gateway.requests[0])).not.toMatch(/"tools"|3456/);
  expect(await heard(await chat())).toBe('🎉');
  await chat();
  expect(tally('glance')).toBe(2);
  expect(sql('SELECT DISTINCT person_id, chat_id FROM usage')).toEqual([{ person_id: null, chat_id: 1 }]);
});

test('it keeps quiet hours, says nothing on a pass or beyond its mode, and leaves half of the budget', async () => {
  stopClockAt('2027-01-29T15:30+09:00');
  const { set, chat, tally, gateway, sql, say } = await startGroup({ ...IN_JAKARTA, GROUP_DAILY_TOKENS: '400' });
  await say('ani', '/timezone WIT', ADMIN);
  await set('quiet 15-17');
  await set('join chat');
  await chat();
  expect(tally('glance')).toBe(0);

  await set('quiet off');
  for (const [index, [mode, answer]] of [
    ['chat', 'PASS.'],
    ['react', 'Selamat!'],
  ].entries()) {
    await set(`join ${mode}`);
    gateway.script(answer);
    await chat();
    await vi.waitUntil(() => sql('SELECT 1 FROM usage').length > index, 10_000);
  }
  await chat();
  expect([tally('glance'), tally('remark')]).toEqual([2, 0]);
});

test('/set shows the options to anyone, and explains a bad value', async () => {
  const { set, say } = await startGroup(IN_JAKARTA);
  expect(await say('budi', '/set', { group: 'kelas' })).toMatch(/admins only\nWelcome: off\nJoining in: off/);
  expect(await set('tenang 21.30 - 5')).toContain('21:30–05:00 (Asia/Jakarta)');
  for (const bad of ['quiet 25-3', 'quiet 7-7', 'cap 0', 'cap 21', 'join maybe', 'welcome', 'everyone x'])
    expect(await set(bad)).toContain(`Write it as: /set ${bad.split(' ')[0]}`);
  expect(await set('colour red')).toContain('no such option');
});

test.for([
  ['14:59', false],
  ['15:00', true],
  ['17:00', true],
  ['22:59', true],
  ['23:00', false],
])('at %s UTC, 22:00 to 06:00 in Jakarta holds: %s', ([time, quiet]) => {
  expect(isQuiet({ from: 1320, until: 360 }, 'Asia/Jakarta', Date.parse(`2027-01-01T${time}Z`))).toBe(quiet);
});
