import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import { Refusal } from '../errors.ts';
import { storePhrases } from '../i18n/store.ts';
import { Lanes } from '../lanes.ts';
import type { Log } from '../log.ts';
import { removeOldest, sizeBelow } from './folders.ts';

const MB = 1024 * 1024;
/** Between counts, the figure follows what is taken and given back. */
const RECOUNT_MS = 5 * 60_000;
/** A younger file may be in use: a photo that is being asked about, or a file that waits in the outbox. */
const SPARED_MS = 10 * 60_000;
const WARN_EVERY_MS = 60 * 60_000;

/** Keeps all of `data/` within `DISK_BUDGET_MB`, because a panel stops a server that passes its disk limit. */
export class DiskBudget {
  readonly #lanes = new Lanes();
  #used = 0;
  #countedAt = Number.NEGATIVE_INFINITY;
  #warnedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly parts: { readonly home: Home; readonly settings: Settings; readonly log: Log }) {}

  /** Books room for bytes that are about to be written, removing the oldest media if need be. False if there is none. */
  tryTake(bytes: number): Promise<boolean> {
    return bytes <= 0 ? Promise.resolve(true) : this.#lanes.add('', () => this.#book(bytes));
  }

  async take(bytes: number): Promise<void> {
    if (!(await this.tryTake(bytes))) throw new Refusal(storePhrases.noRoom);
  }

  /** Tells of bytes that were freed, or booked and not used. */
  give(bytes: number): void {
    this.#used -= bytes;
  }

  async #book(bytes: number): Promise<boolean> {
    const { home, settings, log } = this.parts;
    const budget = settings.DISK_BUDGET_MB * MB;
    const now = Date.now();
    // Before anything is removed or refused, the figure is made sure of.
    if (now - this.#countedAt > (this.#used + bytes > budget ? 5_000 : RECOUNT_MS)) {
      this.#used = await sizeBelow(home.data);
      this.#countedAt = Date.now();
    }
    for (const folder of bytes < budget ? [home.media, home.generated] : []) {
      const lacking = this.#used + bytes - budget;
      if (lacking <= 0) break;
      // A little more than is lacking, so that the next photo does not list the folder again.
      const wanted = lacking + budget / 100;
      this.give(
        (await removeOldest(folder, (next, freed) => freed.bytes < wanted && next.modifiedAt < now - SPARED_MS)).bytes,
      );
    }
    const fits = this.#used + bytes <= budget;
    if (fits) this.#used += bytes;
    else if (now - this.#warnedAt > WARN_EVERY_MS) {
      this.#warnedAt = now;
      log.warn(storePhrases.budgetReached(settings.DISK_BUDGET_MB));
    }
    return fits;
  }
}
