// `/reset` of a chat that holds half of all messages, at two sizes.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { formatSize } from '../../src/base/size.ts';
import type { Bot } from '../../src/operator/bot.ts';
import { withGateway } from './loopback.ts';
import { type Comparison, withinLimit } from './measure.ts';
import { answer, withBot } from './turn.ts';

const SMALL = 40_000;
const LARGE = 160_000;
const LIMIT_MS = 100;

export function benchErasing(): Promise<Comparison[]> {
  return withGateway(answer, async (gateway) => {
    const small = await withBot(2 * SMALL, gateway, reset);
    const large = await withBot(2 * LARGE, gateway, reset);
    return [
      {
        measure: 'CPU for each erased message, 160,000 against 40,000',
        unit: 'µs',
        ours: large.cpuMicros / LARGE,
        baseline: small.cpuMicros / SMALL,
        target: { atMost: 1.5 },
      },
      withinLimit('Event-loop delay while erasing, p99', 'ms', large.delayMs, LIMIT_MS),
    ];
  });
}

async function reset({ consoleChannel, parts: { db } }: Bot): Promise<{ cpuMicros: number; delayMs: number }> {
  const before = db.bytes;
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const start = process.cpuUsage();
  await consoleChannel.say({ from: 'ani', text: '/reset', group: 'group1', admin: true, addressed: true });
  const { user, system } = process.cpuUsage(start);
  delay.disable();
  if (db.get("SELECT 1 FROM messages WHERE chat_id = 1 AND text LIKE 'besok%'")) throw new Error('Messages are left.');
  const seconds = ((user + system) / 1e6).toFixed(1);
  console.log(
    `${formatSize(before)} to ${formatSize(db.bytes)} in ${seconds} s of CPU; longest delay ${Math.round(delay.max / 1e6)} ms`,
  );
  return { cpuMicros: user + system, delayMs: delay.percentile(99) / 1e6 };
}
