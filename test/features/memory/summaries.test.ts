import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { MIGRATIONS } from '../../../src/base/store/migrations/index.ts';
import { tempDir } from '../../support/basics.ts';
import { startBot } from '../../support/bot.ts';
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

test('a summary follows the answer, overlaps the window, and is followed by the next piece', async () => {
  const { gateway, chatter, startSummary, promptFor } = await longChat();
  expect(gateway.requests).toEqual([]);
  const first = await startSummary();
  expect(first.input).toMatch(/awal.*obrolan 60\b/s);
  await first.finish('RINGKASAN');
  expect(await promptFor('budi')).toMatch(/<recap>RINGKASAN<\/recap>.*obrolan 60\b/);

  chatter(5000);
  const second = await startSummary();
  expect(second.input).not.toContain('RINGKASAN');
  expect(second.input.match(/<msg/g).length).toBeLessThanOrEqual(200);
  await second.finish('LANJUTAN');
  expect(await promptFor('budi')).toContain('<recap>RINGKASAN\\nLANJUTAN');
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

test('a summary of format 12 stays in the recap, and is not taken for notes on every message', async () => {
  const dir = tempDir();
  const old = new DatabaseSync(prepareHome(dir).database);
  old.exec(`BEGIN; ${MIGRATIONS.slice(0, 12).join(';')}; PRAGMA user_version = 12;
    INSERT INTO chats (channel, address) VALUES ('console', 'kelas');
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 65)
    INSERT INTO messages (chat_id, external_id, sent_at, text, state, by_model) SELECT 1, i, 0, 'kata ' || i, 'context', 1 FROM n;
    INSERT INTO summaries VALUES (1, 'LAMA', 1, 40, 40); COMMIT`);
  old.close();
  const { bot, gateway } = await startBot({}, { dir });
  gateway.otherwise = 'ok';
  for (const text of ['halo', '/summary 100'])
    await bot.consoleChannel.say({ from: 'ani', text, group: 'kelas', addressed: true });
  expect(JSON.stringify(gateway.requests[0])).toContain('<recap>LAMA');
  expect(JSON.stringify(gateway.requests.at(-1))).toMatch(/kata 1\\n/);
});

test('stopping does not wait for a summary', async () => {
  const { startSummary, stop, sql } = await longChat();
  await startSummary();
  await stop();
  expect(sql('SELECT text FROM summary_pieces')).toEqual([{ text: null }]);
});
