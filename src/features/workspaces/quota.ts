import type { Settings } from '../../base/config/settings.ts';
import { Refusal } from '../../base/errors.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../base/fence/limits.ts';
import type { Survey } from '../../base/fence/tree.ts';
import { Lanes } from '../../base/lanes.ts';
import type { DiskBudget } from '../../base/store/disk-budget.ts';
import type { DiskLimit } from '../../sandbox/types.ts';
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

/** A real folder for a program to run in, and how much it may write there. */
export interface RunFolder {
  readonly root: string;
  readonly disk: DiskLimit;
  readonly packages?: readonly string[];
}

/** The room that one change may take: within the workspace's quota, and within the whole disk's budget. */
export class DiskAllowance {
  /** The watch's last look at a program may overlap the look after its end. Both must not book the same bytes. */
  readonly #bookings = new Lanes();
  #booked = 0;
  #isSettled = false;

  constructor(
    readonly before: Survey,
    readonly quota: Quota,
    private readonly diskBudget: DiskBudget,
  ) {}

  /** Throws a `Refusal` unless the workspace may end up this much larger than it was before the change. */
  async require(growth: Growth): Promise<void> {
    this.quota.require(this.before, growth);
    await this.diskBudget.take(growth.bytes - this.#booked);
    this.#booked = Math.max(this.#booked, growth.bytes);
  }

  /** For growth that has happened already: the limit that the workspace is now past, if any. */
  async exceeded(now: Survey, hiddenBytes: number): Promise<'disk' | 'files' | 'budget' | undefined> {
    const limit = this.quota.exceeded(now, { bytes: hiddenBytes, entries: 0 });
    if (limit) return limit;
    return (await this.tryBook(now.bytes + hiddenBytes - this.before.bytes)) ? undefined : 'budget';
  }

  /** Books the disk's room for this many bytes in all, which a program has written. */
  tryBook(bytes: number): Promise<boolean> {
    return this.#bookings.add('', async () => {
      const fits = this.#isSettled || (await this.diskBudget.tryCover(bytes - this.#booked));
      if (fits) this.#booked = Math.max(this.#booked, bytes);
      return fits;
    });
  }

  /** Tells the budget what the change came to. */
  settle(after: Survey): Promise<void> {
    return this.#bookings.add('', () => {
      this.#isSettled = true;
      this.diskBudget.give(this.#booked - (after.bytes - this.before.bytes));
      return this.diskBudget.makeRoom();
    });
  }
}
