import type { Home } from '../../base/config/home.ts';
import type { Settings } from '../../base/config/settings.ts';
import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { listSnapshots, newestOf } from './catalog.ts';
import { dataPhrases } from './phrases.ts';

/** Points the operator of a lost database to the newest snapshot. */
export async function restoreAdvice(home: Home, settings: Settings, onStandIn: boolean): Promise<Phrase> {
  const snapshots = await listSnapshots(home);
  const newest = newestOf(snapshots) ?? snapshots[0];
  return joinPhrases([
    onStandIn ? dataPhrases.waiting : dataPhrases.lost,
    newest
      ? dataPhrases.newest(snapshots.indexOf(newest) + 1, newest, settings.BOT_TIMEZONE)
      : dataPhrases.nothingToRestore,
    onStandIn && dataPhrases.orEmpty,
  ]);
}
