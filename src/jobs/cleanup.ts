import type { Home } from '../config/home.ts';
import { type Freed, removeOldest } from '../store/folders.ts';
import { type ExpiryParts, expireWorkspaces } from './workspace-expiry.ts';

const DAY_MS = 86_400_000;

export type CleanupReport = Readonly<Record<'media' | 'generated' | 'workspaces', Freed>>;

/** Removes what is past its retention. */
export async function cleanUp(parts: ExpiryParts & { readonly home: Home }, now: number): Promise<CleanupReport> {
  const { settings, home } = parts;
  const removeOlder = (folder: string, days: number): Promise<Freed> =>
    removeOldest(folder, ({ modifiedAt }) => modifiedAt < now - days * DAY_MS);
  return {
    media: await removeOlder(home.media, settings.MEDIA_RETENTION_DAYS),
    generated: await removeOlder(home.generated, settings.GENERATED_RETENTION_DAYS),
    workspaces: await expireWorkspaces(parts, now),
  };
}
