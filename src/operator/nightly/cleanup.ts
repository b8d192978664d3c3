import type { Home } from '../../base/config/home.ts';
import type { Settings } from '../../base/config/settings.ts';
import type { DiskBudget } from '../../base/store/disk-budget.ts';
import type { CleanupReport } from '../../base/store/folders.ts';
import { type Freed, filesBelow, removeOldest, totalOf } from '../../base/store/folders.ts';
import type { RunningFeatures } from '../../features/running.ts';
import type { Backups } from '../backups/backups.ts';

const DAY_MS = 86_400_000;

interface CleanupParts {
  readonly home: Home;
  readonly settings: Settings;
  readonly features: Pick<RunningFeatures, 'cleanUp'>;
  readonly diskBudget: DiskBudget;
  readonly backups: Backups;
}

/** Removes what is past its retention. A dry run only counts it, and warns nobody. */
export async function cleanUp(parts: CleanupParts, now: number, dry: boolean): Promise<CleanupReport> {
  const { settings, home, diskBudget, backups } = parts;
  async function expireFiles(folder: string, days: number): Promise<Freed> {
    const before = now - days * DAY_MS;
    if (dry) return countOlder(folder, before);
    const freed = await removeOldest(folder, ({ modifiedAt }) => modifiedAt < before);
    diskBudget.give(freed.bytes);
    return freed;
  }
  return {
    media: await expireFiles(home.media, settings.MEDIA_RETENTION_DAYS),
    generated: await expireFiles(home.generated, settings.GENERATED_RETENTION_DAYS),
    workspaces: totalOf([]),
    ...(await parts.features.cleanUp(now, dry)),
    snapshots: await backups.expire(now, dry),
  };
}

async function countOlder(folder: string, time: number): Promise<Freed> {
  const sizes: number[] = [];
  for await (const { modifiedAt, size } of filesBelow(folder)) if (modifiedAt < time) sizes.push(size);
  return totalOf(sizes);
}
