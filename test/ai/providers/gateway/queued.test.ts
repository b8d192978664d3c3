import { expect, onTestFinished, test, vi } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { failing, SORRY } from './setup.ts';

/** Four people ask in one group. `first` answers the first request once all of them wait. */
async function crowd({ say, sql, gateway }, first) {
  const allWait = () => vi.waitUntil(() => sql('SELECT 1 FROM messages').length >= 4, 30_000);
  gateway.script(() => allWait().then(first));
  return Promise.all(['ani', 'budi', 'citra', 'dewi'].map((from) => say(from, 'halo', { group: 'kelas' })));
}

/** Gives a function that makes minutes pass. */
function ownClock() {
  const now = Date.now;
  let ahead = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + ahead);
  onTestFinished(() => clock.mockRestore());
  return (minutes) => {
    ahead += minutes * 60_000;
  };
}

const limited = (seconds) => ({ ...failing(429, 'Slow down'), headers: { 'retry-after': seconds } });

test('questions that queued behind a silent service are not sent to it, and a new one is', async () => {
  const bot = await startBot({ AI_REQUEST_SECONDS: '3' });
  bot.gateway.otherwise = 'ok';
  expect(await crowd(bot, () => new Promise(() => undefined))).toEqual(Array(4).fill(SORRY));
  expect(bot.gateway.requests).toHaveLength(1);
  expect(await bot.say('eka', 'halo')).toBe('ok');
});

test('questions that queued through a long rate limit do not wait it out again', async () => {
  const bot = await startBot();
  const pass = ownClock();
  bot.gateway.otherwise = () => {
    pass(3);
    return limited('60');
  };
  expect(await crowd(bot, () => limited('0.01'))).toEqual(Array(4).fill(SORRY));
  expect(bot.gateway.requests).toHaveLength(2);
});

test('time in the queue behind a working service does not count', async () => {
  const bot = await startBot();
  const pass = ownClock();
  const answers = [limited('0.2')];
  bot.gateway.otherwise = () => answers.shift() ?? 'ok';
  const slowly = () => {
    pass(3);
    return 'ok';
  };
  expect(await crowd(bot, slowly)).toEqual(Array(4).fill('ok'));
});
