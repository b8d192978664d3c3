import { expect, test } from 'vitest';
import { KELAS, OVERHEARD, startRememberingBot } from './setup.ts';

const PATIENT = { timeout: 20_000, interval: 10 };

/** A group with a long past, where each summary waits until the test gives its text. */
async function longChat(messages = 100) {
  const bot = await startRememberingBot();
  const { say, sql, gateway } = bot;
  const pending = [];
  gateway.otherwise = (request) =>
    request.tools?.length ? 'ok' : new Promise((resolve) => pending.push({ request, resolve }));
  await say('ani', 'awal', OVERHEARD);
  const chatter = (count) =>
    sql(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
      INSERT INTO messages (chat_id, external_id, sender_id, sent_at, text, state)
      SELECT 1, hex(randomblob(8)), 1, 0, 'obrolan ' || i, 'context' FROM n`);
  chatter(messages);
  async function startSummary() {
    expect(await say('budi', 'halo', KELAS)).toBe('ok');
    await expect.poll(() => pending.length, PATIENT).toBe(1);
    const { request, resolve } = pending.pop();
    const calls = () => sql('SELECT total(calls) AS calls FROM usage')[0].calls;
    return {
      input: request.messages[1].content,
      async finish(text) {
        const before = calls();
        resolve(text);
        await expect.poll(calls, PATIENT).toBe(before + 1);
      },
    };
  }
  return { ...bot, chatter, startSummary };
}

test('a summary follows the answer, overlaps the window, and rolls on', async () => {
  const { gateway, chatter, startSummary, promptFor } = await longChat();
  expect(gateway.requests).toEqual([]);
  const first = await startSummary();
  expect(first.input).toMatch(/awal.*obrolan 60\b/s);
  await first.finish('RINGKASAN');
  expect(await promptFor('budi')).toMatch(/<recap>RINGKASAN<\/recap>.*obrolan 60\b/);

  chatter(5000);
  const second = await startSummary();
  expect(second.input).toContain('<recap>RINGKASAN');
  expect(second.input.match(/<msg/g).length).toBeLessThanOrEqual(200);
  await second.finish('LANJUTAN');
  expect(await promptFor('budi')).toContain('LANJUTAN');
  expect(gateway.requests.filter(({ tools }) => !tools?.length)).toHaveLength(2);
});

test.for(['during', 'after'])('a summary goes when its source is erased %s the writing', async (moment) => {
  const { say, startSummary, promptFor } = await longChat();
  const { finish } = await startSummary();
  if (moment === 'after') await finish('RINGKASAN');
  await say('ani', '/forget me', KELAS);
  if (moment === 'during') await finish('RINGKASAN');
  expect(await promptFor('budi')).not.toMatch(/RINGKASAN|obrolan/);
});

test('stopping does not wait for a summary', async () => {
  const { startSummary, stop, sql } = await longChat();
  await startSummary();
  await stop();
  expect(sql('SELECT text FROM summaries')).toEqual([{ text: null }]);
});
