import { expect, test, vi } from 'vitest';
import { LoopGuard } from '../../src/chat/flood-guards.ts';
import { startBot } from '../support/bot.ts';

const MEMBER = { group: 'kelas' };
const ADMIN = { ...MEMBER, admin: true };

test('admins, and only they, mute the bot and choose what triggers it', async () => {
  const { say, gateway } = await startBot();
  gateway.otherwise = 'Halo!';
  for (const command of ['/mute', '/trigger all'])
    expect(await say('budi', command, MEMBER)).toContain("Only the group's admins");
  await say('ani', '/mute', ADMIN);
  expect([await say('budi', 'halo', MEMBER), await say('budi', '/help', MEMBER), await say('budi', 'halo')]).toEqual([
    '',
    '',
    'Halo!',
  ]);
  await say('ani', '/unmute', ADMIN);

  const unmentioned = (text) => say('budi', text, { ...MEMBER, addressed: false });
  expect(await unmentioned('hai haikaru')).toBe('Halo!');
  await say('ani', '/trigger Mention', ADMIN);
  expect(await unmentioned('hai haikaru')).toBe('');
  await say('ani', '/trigger all', ADMIN);
  expect(await unmentioned('hai semua')).toBe('Halo!');
  expect(await say('ani', '/trigger sometimes', ADMIN)).toContain('"mention"');
});

test("/stop cancels the person's own turn and what they have waiting, and nobody else's", async () => {
  const { say, gateway, sql } = await startBot();
  gateway.script(() => new Promise(() => undefined), 'For Budi.');
  const asked = [];
  for (const from of ['ani', 'ani', 'budi']) {
    asked.push(say(from, 'think', MEMBER));
    await vi.waitUntil(() => sql('SELECT 1 FROM messages').length === asked.length && gateway.requests.length, 20_000);
  }
  expect(await say('eka', '/stop', ADMIN)).toContain('not working on anything');
  expect(await say('ani', '/stop', MEMBER)).toContain('stopping');
  expect(await Promise.all(asked)).toEqual(['This was stopped before it was finished.', '', 'For Budi.']);
});

test('/stop ends a running program without waiting behind it', async () => {
  const { say, sql } = await startBot({ RUN_TIMEOUT_SECONDS: '600' });
  await say('ani', '/ws new demo');
  await say('ani', '/ws write a.js\nfor (;;);');
  const run = say('ani', '/ws run a.js');
  await vi.waitUntil(() => sql("SELECT 1 FROM messages WHERE state = 'running'").length, 20_000);
  await say('ani', '/stop');
  expect(await run).toMatch(/cancelled|stopped before/);
});

test.for([
  ['a bot that quotes us at once', 500, true, 20],
  ['a slow bot', 45_000, false, 40],
  ['a person who pauses', 61_000, true, -1],
])('the back and forth with %s', ([, delay, quotes, endsAt]) => {
  const guard = new LoopGuard();
  let now = 0;
  const verdicts = Array.from({ length: 100 }, () => {
    now += delay;
    const verdict = guard.asked('them', quotes, now);
    now += 5_000;
    if (verdict !== 'paused') guard.answered('them', now);
    return verdict;
  });
  expect(verdicts.indexOf('pause')).toBe(endsAt);
  if (endsAt > 0) expect(verdicts[endsAt + 1]).toBe('paused');
});

test('muting stops the running request and the waiting ones, and is itself answered', async () => {
  const { say, gateway, sql } = await startBot();
  let finish;
  gateway.script(
    () =>
      new Promise((resolve) => {
        finish = resolve;
      }),
  );
  const running = say('budi', 'one', MEMBER);
  await vi.waitUntil(() => finish, 20_000);
  const waiting = say('budi', 'two', MEMBER);
  await vi.waitUntil(() => sql("SELECT 1 FROM messages WHERE state = 'waiting'").length, 20_000);
  expect(await say('ani', '/mute', ADMIN)).toContain('/unmute');
  expect([await running, await waiting]).toEqual(['', '']);
  expect(sql("SELECT reason FROM messages WHERE text IN ('one', 'two')")).toEqual(Array(2).fill({ reason: 'muted' }));
});
