// A busy number on the smallest server: talk, turns, runs, dropped connections, clean-up and backups, all at once.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import type { Child, Environment } from './child.ts';
import { launchBot, linkBot, SETTLED } from './linked-bot.ts';
import { freePort, withGateway, withWhatsApp } from './loopback.ts';
import { type Comparison, inTempDir, percentile, withinLimit } from './measure.ts';
import { answerWithJob, Crowd } from './soak-crowd.ts';
import { phonesOnPage, photoBesideProgram, pingAmongReminders, setReminders } from './soak-rushes.ts';
import { storedTexts } from './stored.ts';

const ROUNDS = Number(process.env.SOAK_ROUNDS ?? 50);
/** The bot retries ever more slowly when connections last under 30 s, so a round cannot be shorter. */
const ROUND_MS = 32_000;
const UPKEEP_EVERY = 5;
const SAMPLE_MS = 50;
const START_MS = 60_000;

const SETTINGS = {
  NODE_OPTIONS: `--import=${JSON.stringify(join(import.meta.dirname, 'loop-delay.js'))}`,
  WA_CHAT_GAP_MS: '0',
  WA_SENDS_PER_MINUTE: '0',
};

export function benchSoak(): Promise<Comparison[]> {
  return withWhatsApp((wa) =>
    withGateway(answerWithJob, (ai) =>
      inTempDir(async (home) => {
        await linkBot(wa, home);
        const port = await freePort();
        const results: Comparison[] = [];
        await withBot(wa, home, { ...ai, ...SETTINGS, PORT: String(port) }, async (bot) => {
          results.push(...(await soak(wa, bot, home)));
          results.push(...(await photoBesideProgram(wa)), ...(await phonesOnPage(wa, port)));
          await setReminders(wa);
        });
        return [...results, ...(await withBot(wa, home, ai, () => pingAmongReminders(wa, home)))];
      }),
    ),
  );
}

async function withBot<T>(
  wa: WhatsAppServer,
  home: string,
  env: Environment,
  work: (bot: Child) => Promise<T>,
): Promise<T> {
  const login = wa.logins + 1;
  const bot = await launchBot(wa, home, env);
  try {
    await Promise.all([wa.waitUntilOnline(login, START_MS), bot.waitFor(SETTLED)]);
    return await work(bot);
  } finally {
    await bot.stop();
  }
}

async function soak(wa: WhatsAppServer, bot: Child, home: string): Promise<Comparison[]> {
  const crowd = new Crowd(wa);
  await crowd.writePrograms();
  await loopDelay(bot);

  const samples: ReturnType<Child['memory']>[] = [];
  const sampling = setInterval(() => samples.push(bot.memory()), SAMPLE_MS).unref();
  for (let round = 1; round <= ROUNDS; round++) {
    const login = wa.logins + 1;
    wa.dropSocket();
    const online = wa.waitUntilOnline(login);
    const upkeep = round % UPKEEP_EVERY === 0 && online.then(() => bot.type('backup\ncleanup'));
    await Promise.all([crowd.talk(ROUND_MS), online, upkeep, sleep(ROUND_MS)]);
    const { p99, longest } = await loopDelay(bot);
    const memory = bot.memory().own.toFixed(0);
    console.log(
      `Round ${round}: ${memory} MiB, loop delay so far: p99 ${p99.toFixed(0)} ms, longest ${longest.toFixed(0)} ms`,
    );
  }
  await crowd.waitForAnswers();
  clearInterval(sampling);
  const { p99 } = await loopDelay(bot);

  const { lost, repeated } = crowd.audit(storedTexts(home));
  if (lost.length + repeated.length > 0) console.log({ lost, repeated, replies: crowd.otherReplies() }, bot.output);
  const typical = (from: number, to: number): number =>
    percentile(
      samples.slice(samples.length * from, samples.length * to).map(({ own }) => own),
      0.5,
    );
  const peak = samples.reduce((most, { all }) => Math.max(most, all), 0);
  return [
    { measure: 'Soak, lost', unit: 'messages', ours: lost.length, baseline: crowd.said, target: { atMost: 0 } },
    { measure: 'Soak, repeated', unit: 'messages', ours: repeated.length, baseline: crowd.said, target: { atMost: 0 } },
    {
      measure: 'Soak, memory in the last tenth against the tenth after half-time',
      unit: 'MiB',
      ours: typical(0.9, 1),
      baseline: typical(0.5, 0.6),
      target: { atMost: 1.05 },
    },
    withinLimit('Soak, peak memory of all processes', 'MiB', peak, 450),
    withinLimit('Soak, event-loop delay, p99', 'ms', p99, 50),
  ];
}

async function loopDelay(bot: Child): Promise<{ p99: number; longest: number }> {
  const printed = bot.waitFor(/loop delay (\S+) (\S+)\n/, bot.output.length);
  bot.signal('SIGUSR2');
  const [, p99, longest] = await printed;
  return { p99: Number(p99), longest: Number(longest) };
}
