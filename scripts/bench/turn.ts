// The bot's own share of a turn, with a million stored messages and with a thousand.

import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startBot } from '../../src/app/bot.ts';
import { TOPICS } from '../../src/app/settings.ts';
import { Configuration } from '../../src/base/config/configuration.ts';
import { prepareHome } from '../../src/base/config/home.ts';
import { createLog } from '../../src/base/log.ts';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { databaseIn, snapshotFolder } from '../../src/operator/backups/catalog.ts';
import type { Bot } from '../../src/operator/bot.ts';
import type { Environment } from './child.ts';
import { freePort, withGateway } from './loopback.ts';
import { type Comparison, inTempDir, percentile, timed, withinLimit } from './measure.ts';

const WARM_UP = 30;
const TURNS = 150;
const LIMIT_MS = 25;
/** Lets a summary that a turn set off finish, as it would between two people's questions. */
const PAUSE_MS = 10;
const ANSWER = 'Siap, besok ya.';
/** What the model searches for when it is asked so. Every message holds both words, or forms of them. */
const SEARCHES: Record<string, object> = {
  'a search': { query: 'rapat besok' },
  'a search for other forms': { query: 'dirapatkan besoknya' },
  'a search by person and period': { query: 'rapat besok', from: 'Teman D', when: 'since yesterday' },
  'a search without words': { when: 'since yesterday' },
};

export function benchTurn(): Promise<Comparison[]> {
  return withGateway(answer, (gateway) =>
    withBot(1_000_000, gateway, (large) =>
      withBot(1000, gateway, async (small) => {
        const compare = async (measure: string, group: string, text: string, atMost: number): Promise<Comparison> => ({
          measure: `${measure}, p95, a million messages against a thousand`,
          unit: 'ms',
          ...(await takeTurns(large, small, group, text)),
          target: { atMost },
        });
        const plain = await compare('Turn', 'group1', 'kapan rapatnya?', 1.5);
        const rows = [plain, withinLimit('Turn, p95', 'ms', plain.ours, LIMIT_MS)];
        for (const search of Object.keys(SEARCHES)) {
          rows.push(await compare(`Turn with ${search}, huge chat`, 'group1', search, 2));
        }
        return [...rows, await compare('Turn with a search, small chat', 'group2', 'a search', 2)];
      }),
    ),
  );
}

async function takeTurns(
  large: Bot,
  small: Bot,
  group: string,
  text: string,
): Promise<Pick<Comparison, 'ours' | 'baseline'>> {
  const turn = async (bot: Bot): Promise<number> => {
    await sleep(PAUSE_MS);
    return timed(async () => {
      const replies = await bot.consoleChannel.say({ from: 'ani', text, group, admin: false, addressed: true });
      if (!JSON.stringify(replies).includes(ANSWER)) throw new Error(`The turn failed: ${JSON.stringify(replies)}`);
    });
  };
  const [ours, baseline]: [number[], number[]] = [[], []];
  while (ours.length < WARM_UP + TURNS) {
    ours.push(await turn(large));
    baseline.push(await turn(small));
  }
  return { ours: percentile(ours.slice(WARM_UP), 0.95), baseline: percentile(baseline.slice(WARM_UP), 0.95) };
}

export function withBot<T>(messages: number, gateway: Environment, work: (bot: Bot) => Promise<T>): Promise<T> {
  return inTempDir(async (dir) => {
    const home = prepareHome(dir);
    const ms = await timed(async () => fill(home.database, messages));
    console.log(`Stored ${messages} messages in ${(ms / 1000).toFixed(1)} s`);
    const PORT = String(await freePort());
    const configuration = new Configuration(TOPICS, home.envFile, { ...gateway, WA_ENABLED: 'false', PORT });
    // A recent snapshot, so that the start does not take one in the middle of a measurement.
    const recent = snapshotFolder(home, 'nightly', Date.now());
    mkdirSync(recent);
    writeFileSync(databaseIn(home, recent), '');
    const log = createLog(configuration.settings, console.error);
    const bot = await startBot({ home, configuration, log, onPairing: () => undefined });
    return work(bot).finally(() => bot.stop());
  });
}

/** Group 1 gets half of the messages, group 2 a hundred spread over the whole time, and 98 others the rest. */
function fill(file: string, messages: number): void {
  const db = new Database(file, MIGRATIONS);
  const upTo = (count: number): string =>
    `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
  db.run('PRAGMA cache_size = -262144');
  db.run(`${upTo(200)} INSERT INTO people (channel, name) SELECT 'console', 'Teman ' || char(65 + i % 26) FROM n`);
  db.run(`${upTo(100)} INSERT INTO chats (channel, address) SELECT 'console', 'group' || i FROM n`);
  db.run(`${upTo(messages)} INSERT INTO messages (chat_id, external_id, sender_id, sent_at, text, state, reason)
    SELECT CASE WHEN i % ${messages / 100} = 1 THEN 2 WHEN i % 2 = 0 THEN 1 ELSE 3 + i / 2 % 98 END,
      format('m%07d', i), 1 + i % 200, ${Date.now()} - (${messages} - i) * 1000,
      'besok kita rapat soal tugas' || (i * 7919 % 5000) || ' di ruang' || (i % 97), 'context', 'not-addressed' FROM n`);
  db.run("INSERT INTO cast_names (chat_id, key, base, name, person_id) VALUES (1, 'teman d', 'teman d', 'Teman D', 3)");
  db.close();
}

/** A search's result can end with an earlier request, which must not be taken for a new one. */
let awaitsResult = false;

export function answer(last: string, hasTools: boolean): object {
  const input = SEARCHES[last.slice(last.lastIndexOf('>') + 1)];
  const search = { name: 'search_history', arguments: JSON.stringify(input) };
  if (hasTools) awaitsResult = !awaitsResult && input !== undefined;
  return hasTools && awaitsResult
    ? { content: null, tool_calls: [{ id: 'call00001', type: 'function', function: search }] }
    : { content: ANSWER };
}
