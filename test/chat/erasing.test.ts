import { readFileSync, statSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test, vi } from 'vitest';
import { prepareHome } from '../../src/base/config/home.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { CONSOLE_COMMANDS } from '../../src/operator/console/commands.ts';
import { DiskWatch } from '../../src/operator/nightly/disk-watch.ts';
import { tempDir } from '../support/basics.ts';
import { startBot } from '../support/bot.ts';

const DAY_MS = 86_400_000;

/** A bot on a database of format 12. Group `lama` has 1,500 messages of 100 days ago, and `baru` 300 of today. */
async function startWithHistory(values) {
  const dir = tempDir();
  const old = new DatabaseSync(prepareHome(dir).database);
  old.exec(`BEGIN; ${MIGRATIONS.slice(0, 12).join(';')}; PRAGMA user_version = 12;
    INSERT INTO chats (channel, address) VALUES ('console', 'lama'), ('console', 'baru');
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1800)
    INSERT INTO messages (chat_id, external_id, sent_at, text, state)
    SELECT iif(i % 6, 1, 2), 'm' || i, ${Date.now()} - iif(i % 6, ${100 * DAY_MS}, 0),
      iif(i % 6, 'zebraku ' || format('%.800c', '.'), 'wortelku'), 'context' FROM n; COMMIT`);
  old.close();
  const started = await startBot(values, { dir });
  const { bot, home, sql } = started;
  return {
    ...started,
    type: (name, rest) => CONSOLE_COMMANDS.get(name).run(rest, { bot }),
    found: (word) => sql('SELECT rowid FROM message_words WHERE message_words MATCH ?', word).length,
    onDisk: (word) => ['', '-wal'].some((suffix) => readFileSync(home.database + suffix).includes(word)),
  };
}

test('a large /reset leaves no word, shrinks an older file, keeps other chats searchable and a redelivery out', async () => {
  const { bot, home, found, onDisk, sql } = await startWithHistory();
  const { chats, people, history } = bot.parts;
  const before = statSync(home.database).size;
  await bot.consoleChannel.say({ from: 'ani', text: '/reset', group: 'lama', admin: true, addressed: true });
  expect([found('zebraku'), found('wortelku')]).toEqual([0, 300]);
  expect(sql("SELECT 1 FROM messages WHERE external_id = 'm1'")).toEqual([]);
  expect(statSync(home.database).size).toBeLessThan(before / 2);

  const add = (message) =>
    history.add(chats.get(1), people.get(1), { sentAt: 1, mentions: [], ...message }, 'not-addressed');
  expect(add({ id: 'm1', text: 'zebraku' })).toBeUndefined();
  expect(history.get(add({ id: 'new', text: 'apa?', quote: { id: 'm2', text: 'zebraku' } })).quote).toBeUndefined();
  expect(onDisk('zebraku')).toBe(false);
});

test('an erasure that is cut short leaves an index that the next tidying completes', async () => {
  const { bot, found, sql } = await startWithHistory();
  const { eraser, db } = bot.parts;
  const signal = {
    throwIfAborted() {
      if (db.get('SELECT 1 FROM messages WHERE erased = 1')) throw new Error('cut');
    },
  };
  await expect(eraser.eraseAll([{ only: { where: 'chat_id = 1', keys: [] } }], signal)).rejects.toThrow('cut');
  eraser.erase(2, 'm6');
  await eraser.tidy();
  expect([found('zebraku'), found('wortelku')]).toEqual([sql('SELECT 1 FROM messages WHERE chat_id = 1').length, 299]);
});

test('prune says what would go, and erases only that, only when confirmed', async () => {
  const { type, found } = await startWithHistory();
  for (const age of ['', '0', '-3', '3m', '1.5 years', 'yakin'])
    await expect(type('prune', age)).rejects.toThrow('whole number');
  expect((await type('prune', '1 Year confirm')).en).toContain('No message');
  await expect(type('pangkas', '3 bulan')).rejects.toThrow(/1500 of 1800 messages.*pangkas 3 bulan confirm/s);
  expect(found('zebraku')).toBe(1500);
  expect((await type('prune', '90d yakin')).en).toContain('erased: 1500');
  expect([found('zebraku'), found('wortelku')]).toEqual([0, 300]);
});

test('owners are told once what fills the disk, also across restarts, and again after there was room', async () => {
  const { bot, lines } = await startWithHistory();
  const outbox = { reachesOwners: true, notifyOwners: vi.fn() };
  const check = (DISK_BUDGET_MB) => new DiskWatch({ ...bot.parts, outbox, settings: { DISK_BUDGET_MB } }).check();
  await check(4);
  await check(4);
  expect(outbox.notifyOwners).toHaveBeenCalledTimes(1);
  expect(outbox.notifyOwners.mock.calls[0][0].en).toMatch(/Chat history: [\d.]+ MB.*prune 90 days/);
  expect(lines.join('\n')).toContain('nearing DISK_BUDGET_MB');
  await check(700);
  await check(4);
  expect(outbox.notifyOwners).toHaveBeenCalledTimes(2);
});
