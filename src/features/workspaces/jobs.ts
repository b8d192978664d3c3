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

/** Warns of the workspaces that will go in three days, and removes those whose time is up. A dry run only counts. */
export async function expireWorkspaces(core: Core, workspaces: Workspaces, now: number, dry: boolean): Promise<Freed> {
  const { home, settings, log, outbox } = core;
  const dueFor = (step: 'warn' | 'remove'): Workspace[] =>
    workspaces.store.all().filter((workspace) => expiryStep(workspace, settings, now) === step);
  const measure = async (id: string): Promise<number> =>
    (await workspaces.files(id).survey()).bytes + (await sizeBelow(join(home.checkpoints, id)));
  const purge = (id: string): Promise<unknown> =>
    workspaces
      .purge(id, (current) => expiryStep(current, settings, now) === 'remove')
      .catch((error: unknown) => log.warn(storagePhrases.cannotRemove(id), error));

  const unwarned = dry ? [] : dueFor('warn');
  for (const chatId of new Set(unwarned.map((workspace) => workspace.chatId))) {
    const idle = unwarned.filter((workspace) => workspace.chatId === chatId);
    const names = idle.map(({ name }) => name);
    outbox.notify(chatId, versionPhrases.idle(names, WARNING_DAYS));
    for (const { id } of idle) workspaces.store.markWarned(id, now);
  }
  const sizes: number[] = [];
  for (const { id } of dueFor('remove')) {
    const bytes = await (dry ? measure : purge)(id);
    if (typeof bytes === 'number') sizes.push(bytes);
  }
  return totalOf(sizes);
}
