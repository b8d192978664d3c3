// The bot's own share of a turn, with a million stored messages and with a thousand.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Bot, startBot } from '../../src/bot.ts';
import { Configuration } from '../../src/config/configuration.ts';
import { prepareHome } from '../../src/config/home.ts';
import { createLog } from '../../src/log.ts';
import { Database } from '../../src/store/database.ts';
import { MIGRATIONS } from '../../src/store/migrations/index.ts';
import { type Comparison, inTempDir, percentile, timed } from './measure.ts';

const WARM_UP = 30;
const TURNS = 150;
const LIMIT_MS = 25;
/** Lets a summary that a turn set off finish, as it would between two people's questions. */
const PAUSE_MS = 10;
const ANSWER = 'Siap, besok ya.';
const SEARCH = 'tolong cari';

export async function benchTurn(): Promise<Comparison[]> {
  const gateway = await listening(instantGateway());
  try {
    return await withBot(1_000_000, gateway, (large) =>
      withBot(1000, gateway, async (small) => {
        const compare = async (measure: string, group: string, text: string, atMost: number): Promise<Comparison> => ({
          measure: `${measure}, p95, a million messages against a thousand`,
          unit: 'ms',
          ...(await takeTurns(large, small, group, text)),
          target: { atMost },
        });
        const plain = await compare('Turn', 'group1', 'kapan rapatnya?', 1.5);
        return [
          plain,
          { ...plain, measure: 'Turn, p95, against its limit', baseline: LIMIT_MS, target: { atMost: 1 } },
          await compare('Turn with a search, huge chat', 'group1', SEARCH, 2),
          await compare('Turn with a search, small chat', 'group2', SEARCH, 2),
        ];
      }),
    );
  } finally {
    gateway.close().closeAllConnections();
  }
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

function withBot<T>(messages: number, gateway: Server, work: (bot: Bot) => Promise<T>): Promise<T> {
  return inTempDir(async (dir) => {
    const home = prepareHome(dir);
    const ms = await timed(async () => fill(home.database, messages));
    console.log(`Stored ${messages} messages in ${(ms / 1000).toFixed(1)} s`);
    const probe = await listening(createServer());
    const port = portOf(probe);
    await once(probe.close(), 'close');
    const configuration = new Configuration(home.envFile, {
      WA_ENABLED: 'false',
      PORT: String(port),
      AI_BASE_URL: `http://127.0.0.1:${portOf(gateway)}/v1`,
      AI_API_KEY: 'sk-benchmark',
      AI_MODEL: 'instant',
      USER_REQUESTS_PER_MINUTE: '0',
    });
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
  db.close();
}

/** Asked to search, it looks for two words that every message holds. */
function instantGateway(): Server {
  const search = { name: 'search_history', arguments: '{"query":"rapat besok"}' };
  return createServer(async (request, response) => {
    const { messages, tools } = (await json(request)) as { messages: { content: string }[]; tools?: unknown[] };
    const message =
      tools?.length && messages.at(-1)?.content.endsWith(`${SEARCH}</msg>`)
        ? { content: null, tool_calls: [{ id: 'call00001', type: 'function', function: search }] }
        : { content: ANSWER };
    const choices = [{ index: 0, message: { role: 'assistant', ...message }, finish_reason: 'stop' }];
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 } }));
  });
}

async function listening(server: Server): Promise<Server> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
