import { join } from 'node:path';
import type { Settings } from '../../base/config/settings.ts';
import { type Freed, sizeBelow, totalOf } from '../../base/store/folders.ts';
import type { Core } from '../feature.ts';
import { versionPhrases } from './phrases/versions.ts';
import { storagePhrases } from './phrases/workspace.ts';
import type { Workspace } from './store.ts';
import type { Workspaces } from './workspaces.ts';

const DAY_MS = 86_400_000;
const WARNING_DAYS = 3;

/** When the workspace goes if nothing happens first: `Infinity` if it is kept, and never within three days of its warning. */
export function removalTime(workspace: Workspace, settings: Settings, now: number): number {
  const { deletedAt, touchedAt, warnedAt, kept } = workspace;
  if (deletedAt !== null) return deletedAt + settings.DELETED_WORKSPACE_DAYS * DAY_MS;
  if (kept) return Number.POSITIVE_INFINITY;
  return Math.max(touchedAt + settings.WORKSPACE_IDLE_DAYS * DAY_MS, (warnedAt ?? now) + WARNING_DAYS * DAY_MS);
}

/** What the clean-up should do with a workspace now. */
function expiryStep(workspace: Workspace, settings: Settings, now: number): 'keep' | 'warn' | 'remove' {
  const left = removalTime(workspace, settings, now) - now;
  if (left <= 0) return 'remove';
  return workspace.deletedAt === null && workspace.warnedAt === null && left <= WARNING_DAYS * DAY_MS ? 'warn' : 'keep';
}

/** What `expireWorkspaces` would remove. */
export async function countExpiredWorkspaces(
  { home, settings }: Core,
  workspaces: Workspaces,
  now: number,
): Promise<Freed> {
  const sizes: number[] = [];
  for (const workspace of workspaces.store.all()) {
    if (expiryStep(workspace, settings, now) !== 'remove') continue;
    const { bytes } = await workspaces.files(workspace.id).survey();
    sizes.push(bytes + (await sizeBelow(join(home.checkpoints, workspace.id))));
  }
  return totalOf(sizes);
}

/** Warns of the workspaces that will go in three days, and removes those whose time is up. */
export async function expireWorkspaces(
  { settings, log, outbox }: Core,
  workspaces: Workspaces,
  now: number,
): Promise<Freed> {
  const freed = { count: 0, bytes: 0 };
  const warnings = new Map<number, { id: string; name: string }[]>();
  for (const workspace of workspaces.store.all()) {
    if (expiryStep(workspace, settings, now) !== 'warn') continue;
    warnings.set(workspace.chatId, [...(warnings.get(workspace.chatId) ?? []), workspace]);
  }
  for (const [chatId, idle] of warnings) {
    outbox.notify(
      chatId,
      versionPhrases.idle(
        idle.map(({ name }) => name),
        WARNING_DAYS,
      ),
    );
    for (const { id } of idle) workspaces.store.markWarned(id, now);
  }
  for (const { id } of workspaces.store
    .all()
    .filter((workspace) => expiryStep(workspace, settings, now) === 'remove')) {
    const bytes = await workspaces
      .purge(id, (current) => expiryStep(current, settings, now) === 'remove')
      .catch((error: unknown) => log.warn(storagePhrases.cannotRemove(id), error));
    if (typeof bytes !== 'number') continue;
    freed.count += 1;
    freed.bytes += bytes;
  }
  return freed;
}
