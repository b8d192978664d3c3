import { restoreAdvice } from '../backups/advice.ts';
import { listSnapshots, newestOf } from '../backups/catalog.ts';
import { inChild } from '../backups/in-child.ts';
import type { Check } from '../check.ts';
import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import { dataPhrases as phrases } from '../i18n/data.ts';
import { joinPhrases } from '../i18n/phrase.ts';
import { storePhrases } from '../i18n/store.ts';
import { MIGRATIONS } from '../store/migrations/index.ts';
import { sizeOf } from '../store/sqlite-file.ts';

const HOUR_MS = 3_600_000;
/** By then a night's snapshot has failed. */
const STALE_HOURS = 26;

/** Reads every page of the database, and looks at the age of the newest snapshot. */
export function checkDatabase({ home, settings }: { readonly home: Home; readonly settings: Settings }): Check {
  return async () => {
    const newest = newestOf(await listSnapshots(home));
    const condition = await inChild(undefined, 'examine', home.database, MIGRATIONS.length);
    if (condition === 'missing' && !newest) return { verdict: 'ok', text: phrases.notMadeYet };
    if (condition === 'newer') return { verdict: 'failed', text: storePhrases.tooNew(home.database) };
    if (condition !== 'current' && condition !== 'older') {
      return { verdict: 'failed', text: await restoreAdvice(home, settings, condition === 'stand-in') };
    }
    const hours = newest && Math.max(0, Math.floor((Date.now() - newest.takenAt) / HOUR_MS));
    const isFresh = hours !== undefined && hours < STALE_HOURS;
    const age = hours === undefined ? phrases.noSnapshotYet : phrases.snapshotAge(hours);
    return {
      verdict: isFresh ? 'ok' : 'warning',
      text: joinPhrases([phrases.sound(sizeOf(home.database)), age, !isFresh && phrases.takeOne], ' '),
    };
  };
}
