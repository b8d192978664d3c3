import { dataPhrases } from '../../i18n/data.ts';
import type { Log } from '../../log.ts';

const EVERY_SECONDS = 5;

/** For a snapshot that no command asked for; the console tells of a command's progress itself. */
export async function withProgress<T>(log: Log, work: () => Promise<T>): Promise<T> {
  let seconds = 0;
  const timer = setInterval(() => {
    seconds += EVERY_SECONDS;
    log.info(dataPhrases.stillTaking(seconds));
  }, EVERY_SECONDS * 1000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
