import type { Survey } from '../../base/fence/tree.ts';
import type { DiskBudget } from '../../base/store/disk-budget.ts';
import type { DiskLimit } from '../../sandbox/types.ts';
import type { Growth, Quota } from './quota.ts';

/** A real folder for a program to run in, and how much it may write there. */
export interface RunFolder {
  readonly root: string;
  readonly disk: DiskLimit;
}

/** The room that one change may take: within the workspace's quota, and within the whole disk's budget. */
export class DiskAllowance {
  #booked = 0;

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
  async tryBook(bytes: number): Promise<boolean> {
    const fits = await this.diskBudget.tryCover(bytes - this.#booked);
    if (fits) this.#booked = Math.max(this.#booked, bytes);
    return fits;
  }

  /** Tells the budget what the change came to. */
  settle(after: Survey): Promise<void> {
    this.diskBudget.give(this.#booked - (after.bytes - this.before.bytes));
    return this.diskBudget.makeRoom();
  }
}
