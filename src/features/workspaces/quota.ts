import type { Settings } from '../../base/config/settings.ts';
import { Refusal } from '../../base/errors.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../base/fence/limits.ts';
import type { Survey } from '../../base/fence/tree.ts';
import { MEGABYTE } from './limits.ts';
import { storagePhrases } from './phrases/workspace.ts';

export interface Growth {
  readonly bytes: number;
  readonly entries: number;
}

export const NO_GROWTH: Growth = { bytes: 0, entries: 0 };

/** How much one workspace may hold. */
export class Quota {
  constructor(private readonly settings: Settings) {}

  get maxBytes(): number {
    return this.settings.WORKSPACE_QUOTA_MB * MEGABYTE;
  }

  /** The limit that the workspace is past, or would be after growing. */
  exceeded(survey: Survey, growth: Growth = NO_GROWTH): 'disk' | 'files' | undefined {
    if (survey.overgrown || survey.entries + growth.entries > MAX_ENTRIES) return 'files';
    return survey.bytes + growth.bytes > this.maxBytes ? 'disk' : undefined;
  }

  require(survey: Survey, growth: Growth = NO_GROWTH): void {
    const limit = this.exceeded(survey, growth);
    if (limit === 'files') throw new Refusal(storagePhrases.tooManyFiles(MAX_ENTRIES, MAX_DEPTH));
    if (limit === 'disk') throw new Refusal(storagePhrases.overQuota(this.settings.WORKSPACE_QUOTA_MB));
  }
}
