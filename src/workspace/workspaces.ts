import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import { Refusal } from '../errors.ts';
import { accessPhrases, storagePhrases } from '../i18n/workspace.ts';
import type { Log } from '../log.ts';
import type { RunResult } from '../sandbox/types.ts';
import type { Database } from '../store/database.ts';
import { Fence } from './fence/fence.ts';
import { type SafePath, showPath } from './fence/path.ts';
import type { Survey } from './fence/tree.ts';
import { type Loan, type LoanResult, lendFolder } from './loan.ts';
import { Locks } from './locks.ts';
import { Quota } from './quota.ts';
import { Records } from './records.ts';
import { findSiteFile, type SiteFile } from './site-file.ts';
import { replaceFolder } from './staging.ts';

/** Workspaces as they are stored. Nothing here asks who may: callers have been through `Access`. */
export interface Workspaces {
  readonly records: Records;
  /** For looking. Changes go through `write` and `lend`, which take turns and respect the quota. */
  files(id: string): Pick<Fence, 'kindOf' | 'read' | 'survey'>;
  write(id: string, path: SafePath, bytes: Uint8Array, signal: AbortSignal): Promise<void>;
  /** Gives `work` the real folder, for a program to run in. Nothing else changes it meanwhile. */
  lend(id: string, signal: AbortSignal, work: (loan: Loan) => Promise<RunResult>): Promise<LoanResult>;
  /** Replaces the top-level folder `name` with the one that `build` makes in an empty place, or changes nothing. */
  replaceFolder<T>(id: string, name: string, signal: AbortSignal, build: (loan: Loan) => Promise<T>): Promise<T>;
  /** Takes percent-decoded names. Undefined alike for unknown, unpublished, missing and refused. */
  openSiteFile(id: string, segments: readonly string[]): Promise<SiteFile | 'folder' | undefined>;
  /** Removes the workspaces that nobody has touched for `WORKSPACE_IDLE_DAYS`. */
  removeIdle(now: number): Promise<{ count: number; bytes: number }>;
}

interface Parts {
  readonly db: Database;
  readonly home: Home;
  readonly settings: Settings;
  readonly log: Log;
}

const DAY_MS = 24 * 60 * 60 * 1000;

export function createWorkspaces({ db, home, settings, log }: Parts): Workspaces {
  const records = new Records(db);
  const quota = new Quota(settings);
  const locks = new Locks();
  const base = realpathSync(home.workspaces);
  const fenceOf = (id: string): Fence => new Fence(join(base, id));

  function change<T>(id: string, signal: AbortSignal, work: (fence: Fence, survey: Survey) => Promise<T>): Promise<T> {
    return locks.hold(id, async () => {
      signal.throwIfAborted();
      if (!records.get(id)) throw new Refusal(accessPhrases.notFound);
      const fence = fenceOf(id);
      fence.prepare();
      return work(fence, await fence.survey());
    });
  }

  return {
    records,
    files: fenceOf,

    write: (id, path, bytes, signal) =>
      change(id, signal, (fence, survey) => {
        const old = survey.files.find((file) => file.path === showPath(path));
        const added = { bytes: bytes.length - (old?.size ?? 0), entries: old ? 0 : path.length };
        // Shrinking a file is the way out of a full workspace.
        if (!old || added.bytes > 0) quota.require(survey, added);
        return fence.write(path, bytes);
      }),

    lend: (id, signal, work) => change(id, signal, (fence, survey) => lendFolder(fence, survey, quota, work)),

    replaceFolder: (id, name, signal, build) =>
      change(id, signal, (fence, survey) => replaceFolder(fence, survey, quota, name, build)),

    async openSiteFile(id, segments) {
      const workspace = records.get(id);
      if (!workspace || workspace.siteFolder === null) return undefined;
      return findSiteFile(fenceOf(workspace.id), workspace.siteFolder, segments);
    },

    async removeIdle(now) {
      const cutoff = now - settings.WORKSPACE_IDLE_DAYS * DAY_MS;
      const removed = { count: 0, bytes: 0 };
      const remove = async (id: string): Promise<void> => {
        const workspace = records.get(id);
        if (!workspace || workspace.touchedAt > cutoff) return;
        // The record goes last, so that a removal that was cut short is taken up again.
        const bytes = await fenceOf(id).destroy();
        records.delete(id);
        removed.count += 1;
        removed.bytes += bytes;
      };
      for (const { id } of records.untouchedSince(cutoff)) {
        await locks.hold(id, () => remove(id)).catch((error) => log.warn(storagePhrases.cannotRemove(id), error));
      }
      return removed;
    },
  };
}
