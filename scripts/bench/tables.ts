// Adding, summing and the ready-made page, for a table of 30 columns at two sizes.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { type NewCells, type NewColumn, tablesFeature, userOf } from '../../src/features/tables/index.ts';
import type { Bot } from '../../src/operator/bot.ts';
import { withGateway } from './loopback.ts';
import { type Comparison, percentile, timed, withinLimit } from './measure.ts';
import { answer, withBot } from './turn.ts';

const SMALL = 2_000;
const LARGE = 20_000;
const ROUNDS = 7;
const LIMIT_MS = 50;
const COLUMNS: NewColumn[] = [
  { name: 'nama', type: 'text' },
  { name: 'jumlah', type: 'money' },
  ...Array.from({ length: 28 }, (_, index) => ({ name: `kolom${index}`, type: 'text' as const })),
];

type Job = 'add' | 'sum' | 'page';
type Figures = Record<Job | 'longestHold', number>;

export function benchTables(): Promise<Comparison[]> {
  return withGateway(answer, async (gateway) => {
    const small = await withBot(1000, gateway, (bot) => measure(bot, SMALL));
    const large = await withBot(1000, gateway, (bot) => measure(bot, LARGE));
    const compare = (job: Job, atMost: number): Comparison => ({
      measure: `Table, ${job}, 20,000 rows against 2,000`,
      unit: 'ms',
      ours: large[job],
      baseline: small[job],
      target: { atMost },
    });
    return [
      compare('add', 2),
      compare('sum', 12),
      compare('page', 12),
      withinLimit('Table, longest hold of the event loop', 'ms', large.longestHold, LIMIT_MS),
    ];
  });
}

async function measure({ consoleChannel, parts, settings }: Bot, rowCount: number): Promise<Figures> {
  const say = async (text: string, expected: string): Promise<void> => {
    const replies = await consoleChannel.say({ from: 'ani', text, group: 'group2', admin: false, addressed: true });
    if (!JSON.stringify(replies).includes(expected)) throw new Error(`${text} failed: ${JSON.stringify(replies)}`);
  };
  const service = parts.use(tablesFeature);
  const person = parts.people.resolve('console', { addresses: ['ani'], name: 'ani' });
  const user = userOf({ person, chat: parts.chats.group('console', { address: 'group2' }) });
  const { id, siteId } = await service.create(user, 'kas', COLUMNS);
  await service.configure(user, id, { published: true });
  const rows = Array.from({ length: rowCount }, (_, index) => rowOf(index));
  const jobs: Record<Job, () => Promise<void>> = {
    add: () => say('/table add kas Wati | 15.000', 'Wati'),
    sum: () => say('/table sum kas jumlah by nama', 'Teman'),
    async page() {
      const page = await (await fetch(`http://127.0.0.1:${settings.PORT}/site/${siteId}/`)).text();
      if (!page.includes('Teman')) throw new Error('The page has no rows.');
    },
  };
  // Code and locale data load on first use, whatever the table's size.
  await service.add(user, id, [rowOf(0)]);
  for (const job of Object.values(jobs)) await job();

  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  const filling = await timed(() => service.add(user, id, rows));
  const samples: Record<Job, number[]> = { add: [], sum: [], page: [] };
  // Each round changes the table, so no page comes from a cache.
  for (let round = 0; round < ROUNDS; round++)
    for (const job of ['add', 'sum', 'page'] as const) samples[job].push(await timed(jobs[job]));
  const undoing = await timed(() => service.undo(user, id, 3));
  delay.disable();
  console.log(`${rowCount} rows added at once in ${Math.round(filling)} ms, and undone in ${Math.round(undoing)} ms`);
  const median = (job: Job): number => percentile(samples[job], 0.5);
  return { add: median('add'), sum: median('sum'), page: median('page'), longestHold: delay.max / 1e6 };
}

function rowOf(index: number): NewCells {
  const others = COLUMNS.slice(2).map((_, column) => [column + 3, `isi ${index} ${column}`]);
  return { 1: `Teman ${index % 40}`, 2: 1000 * (index % 50), ...Object.fromEntries(others) };
}
