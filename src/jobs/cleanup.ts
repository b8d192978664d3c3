import { lstat, opendir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import type { Workspaces } from '../workspace/workspaces.ts';

const DAY_MS = 86_400_000;

export interface Freed {
  readonly count: number;
  readonly bytes: number;
}

export type CleanupReport = Readonly<Record<'media' | 'generated' | 'workspaces', Freed>>;

export interface CleanupParts {
  readonly settings: Settings;
  readonly home: Home;
  readonly workspaces: Workspaces;
}

/** Removes what is past its retention. */
export async function cleanUp({ settings, home, workspaces }: CleanupParts, now: number): Promise<CleanupReport> {
  return {
    media: await removeOlder(home.media, now - settings.MEDIA_RETENTION_DAYS * DAY_MS),
    generated: await removeOlder(home.generated, now - settings.GENERATED_RETENTION_DAYS * DAY_MS),
    workspaces: await workspaces.removeIdle(now),
  };
}

async function removeOlder(folder: string, cutoff: number): Promise<Freed> {
  const freed = { count: 0, bytes: 0 };
  for await (const entry of await opendir(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      const inside = await removeOlder(path, cutoff);
      freed.count += inside.count;
      freed.bytes += inside.bytes;
      continue;
    }
    const stats = await lstat(path).catch(() => undefined);
    if (!stats || stats.mtimeMs >= cutoff) continue;
    await rm(path, { force: true });
    freed.count += 1;
    freed.bytes += stats.size;
  }
  return freed;
}
