import type { Settings } from '../../base/config/settings.ts';
import type { Workspace } from './store.ts';

const DAY_MS = 86_400_000;
export const WARNING_DAYS = 3;

/** When the workspace goes if nothing happens first: `Infinity` if it is kept, and never within three days of its warning. */
export function removalTime(workspace: Workspace, settings: Settings, now: number): number {
  const { deletedAt, touchedAt, warnedAt, kept } = workspace;
  if (deletedAt !== null) return deletedAt + settings.DELETED_WORKSPACE_DAYS * DAY_MS;
  if (kept) return Number.POSITIVE_INFINITY;
  return Math.max(touchedAt + settings.WORKSPACE_IDLE_DAYS * DAY_MS, (warnedAt ?? now) + WARNING_DAYS * DAY_MS);
}

/** What the clean-up should do with a workspace now. */
export function expiryStep(workspace: Workspace, settings: Settings, now: number): 'keep' | 'warn' | 'remove' {
  const left = removalTime(workspace, settings, now) - now;
  if (left <= 0) return 'remove';
  return workspace.deletedAt === null && workspace.warnedAt === null && left <= WARNING_DAYS * DAY_MS ? 'warn' : 'keep';
}
