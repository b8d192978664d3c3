// How late the event loop runs while a snapshot is taken of a million messages, with turns going on.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatSize } from '../../src/base/size.ts';
import type { Bot } from '../../src/operator/bot.ts';
import { withGateway } from './loopback.ts';
import { type Comparison, timed, withinLimit } from './measure.ts';
import { answer, withBot } from './turn.ts';

const LIMIT_MS = 50;
const PAUSE_MS = 200;

export function benchSnapshot(): Promise<Comparison[]> {
  return withGateway(answer, (gateway) => withBot(1_000_000, gateway, measure));
}

async function measure(bot: Bot): Promise<Comparison[]> {
  const turn = (): Promise<unknown> =>
    bot.consoleChannel.say({ from: 'ani', text: 'kapan rapatnya?', group: 'group1', admin: false, addressed: true });
  await turn();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  let done = false;
  const taking = timed(() => bot.backups.take('manual')).finally(() => {
    done = true;
  });
  while (!done) await Promise.all([turn(), sleep(PAUSE_MS)]);
  delay.disable();
  const [snapshot] = await bot.backups.list();
  const seconds = ((await taking) / 1000).toFixed(1);
  console.log(`${formatSize(snapshot?.bytes ?? 0)} in ${seconds} s; longest delay ${Math.round(delay.max / 1e6)} ms`);
  return [withinLimit('Event-loop delay during a snapshot, p99', 'ms', delay.percentile(99) / 1e6, LIMIT_MS)];
}
