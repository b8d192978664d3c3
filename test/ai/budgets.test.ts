import { expect, test } from 'vitest';
import { startBot } from '../support/bot.ts';
import { workspaceCalls } from '../support/gateway.ts';

// The fake gateway reports 110 tokens for each call.

test('a daily budget is checked before each call, survives a restart, and ends with the day', async () => {
  const values = { USER_DAILY_TOKENS: '200' };
  const first = await startBot(values);
  first.gateway.otherwise = () => workspaceCalls({ action: 'list' });
  expect(await first.say('ani', 'loop')).toContain('Your AI budget');
  expect(first.gateway.requests).toHaveLength(2);
  await first.stop();

  const { say, gateway, sql } = await startBot(values, { dir: first.dir });
  gateway.otherwise = 'ok';
  expect(await say('ani', '/usage')).toMatch(/You: 220 of 200\nThe whole bot: 220 of 5,000,000/);
  expect([await say('ani', 'halo', { group: 'kelas' }), await say('budi', 'halo')]).toEqual([
    expect.stringContaining('Your AI budget'),
    'ok',
  ]);
  sql("UPDATE usage SET day = '2000-01-01'");
  expect(await say('ani', 'halo')).toBe('ok');
});

test('a group and the whole bot have budgets too', async () => {
  const { say, gateway } = await startBot({ GROUP_DAILY_TOKENS: '100', TOTAL_DAILY_TOKENS: '200' });
  gateway.otherwise = 'ok';
  expect(await say('ani', 'halo', { group: 'kelas' })).toBe('ok');
  expect(await say('budi', 'halo', { group: 'kelas' })).toContain("This group's AI budget");
  expect(await say('budi', 'halo')).toBe('ok');
  expect(await say('eka', 'halo')).toContain('My AI budget');
  expect(gateway.requests).toHaveLength(2);
});

test('each person has so many requests a minute, and five times as many commands', async () => {
  const { say, gateway } = await startBot({ USER_REQUESTS_PER_MINUTE: '2' });
  gateway.otherwise = 'ok';
  const slowed = async (from, text, times) => {
    const replies = [];
    for (let i = 0; i < times; i++) replies.push(await say(from, text, { group: `g${i}` }));
    return replies.filter((reply) => reply.includes('Slow down')).length;
  };
  expect([await slowed('ani', 'halo', 3), await slowed('budi', 'halo', 2), await slowed('ani', '/usage', 11)]).toEqual([
    1, 0, 1,
  ]);
  expect(gateway.requests).toHaveLength(4);
});
