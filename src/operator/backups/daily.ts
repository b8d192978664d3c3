import cron from 'node-cron';
import type { Settings } from '../../base/config/settings.ts';
import type { Log } from '../../base/log.ts';

/** When chats are quietest, and outside the hour that daylight saving skips or repeats. */
const NIGHTLY = '17 4 * * *';

export type Occasion = 'start' | 'night';

export interface Job {
  /** Waits for a run that is under way. */
  stop(): Promise<void>;
}

/** Runs `work` now and then every night. `work` reports its own failures. */
export function runDaily(settings: Settings, log: Log, work: (occasion: Occasion) => Promise<void>): Job {
  // node-cron would otherwise print coloured lines of its own whenever the host pauses the container.
  const toDebug = (message: string | Error): void => log.debug(`cron: ${message}`);
  cron.setLogger({ info: toDebug, warn: toDebug, error: toDebug, debug: toDebug });
  let running = work('start');
  const task = cron.schedule(
    NIGHTLY,
    () => {
      running = running.then(() => work('night'));
    },
    { timezone: settings.BOT_TIMEZONE },
  );
  return {
    async stop() {
      await task.destroy();
      await running;
    },
  };
}
