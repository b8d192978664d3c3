import type { Home } from '../config/home.ts';
import type { Settings } from '../config/settings.ts';
import { Refusal } from '../errors.ts';
import { Lanes } from '../lanes.ts';
import type { Log } from '../log.ts';
import { filesBelow, removeOldest, type StoredFile, sizeBelow } from './folders.ts';
import { storePhrases } from './phrases.ts';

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
  /** A program writes first and books later, so the last count may have seen bytes that were booked since. */
  #mayCountTwice = false;
  #warnedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly parts: { readonly home: Home; readonly settings: Settings; readonly log: Log }) {}

  /** Books room for bytes that are about to be written, removing the oldest media if that is enough. */
  async tryTake(bytes: number): Promise<boolean> {
    const fits = await this.#book(bytes, false);
    if (fits) await this.makeRoom();
    return fits;
  }

  /** Whether `tryTake` would succeed. Books nothing and warns of nothing. */
  async couldTake(bytes: number): Promise<boolean> {
    return this.#canFree(bytes - (await this.free()));
  }

  async take(bytes: number): Promise<void> {
    if (!(await this.tryTake(bytes))) throw new Refusal(storePhrases.noRoom);
  }

  /** Books bytes that a program has written. They may yet be rolled back, so no media go until `makeRoom`. */
  tryCover(bytes: number): Promise<boolean> {
    return this.#book(bytes, true);
  }

  /** The size of `data/`, as of the last few minutes. */
  used(): Promise<number> {
    return this.#lanes.add('', async () => {
      if (timeSince(this.#countedAt) > RECOUNT_MS) await this.#recount(0);
      return this.#used;
    });
  }

  /** The bytes that fit without removing any media. */
  async free(): Promise<number> {
    return this.#limit - (await this.used());
  }

  /** Makes the next booking count anew. */
  forget(): void {
    this.#countedAt = Number.NEGATIVE_INFINITY;
  }

  /** Tells of bytes that were freed, or booked and not used. */
  give(bytes: number): void {
    this.#used -= bytes;
  }

  /** Removes the oldest media while more is booked than the budget has. */
  makeRoom(): Promise<void> {
    return this.#lanes.add('', async () => {
      if (this.#mayCountTwice && this.#used > this.#limit) await this.#recount(0);
      for (const folder of this.#media) {
        if (this.#used <= this.#limit) return;
        // A little more than is lacking, so that the next photo does not list the folder again.
        const wanted = this.#used - this.#limit * 0.99;
        this.give((await removeOldest(folder, (next, freed) => freed.bytes < wanted && isRemovable(next))).bytes);
      }
    });
  }

  get #limit(): number {
    return this.parts.settings.DISK_BUDGET_MB * MB;
  }

  get #media(): string[] {
    return [this.parts.home.media, this.parts.home.generated];
  }

  async #book(bytes: number, written: boolean): Promise<boolean> {
    if (bytes <= 0) return true;
    return this.#lanes.add('', async () => {
      const { settings, log } = this.parts;
      // Before anything is removed or refused, the figure is made sure of.
      const lacking = this.#used + bytes - this.#limit;
      const isInDoubt = written ? !(await this.#canFree(lacking)) : this.#mayCountTwice && lacking > 0;
      if (isInDoubt || timeSince(this.#countedAt) > (lacking > 0 ? 5_000 : RECOUNT_MS)) {
        await this.#recount(written ? bytes : 0);
      }
      const fits = await this.#canFree(this.#used + bytes - this.#limit);
      this.#mayCountTwice ||= written;
      if (fits) this.#used += bytes;
      else if (timeSince(this.#warnedAt) > WARN_EVERY_MS) {
        this.#warnedAt = Date.now();
        log.warn(storePhrases.budgetReached(settings.DISK_BUDGET_MB));
      }
      return fits;
    });
  }

  async #recount(unbooked: number): Promise<void> {
    this.#used = (await sizeBelow(this.parts.home.data)) - unbooked;
    this.#countedAt = Date.now();
    this.#mayCountTwice = false;
  }

  async #canFree(bytes: number): Promise<boolean> {
    let lacking = bytes;
    for (const folder of lacking > 0 ? this.#media : []) {
      for await (const file of filesBelow(folder)) {
        if (isRemovable(file)) lacking -= file.size;
        if (lacking <= 0) return true;
      }
    }
    return lacking <= 0;
  }
}

/** A moment that a wrong clock put far in the future counts as long ago. */
function timeSince(moment: number): number {
  return Math.abs(Date.now() - moment);
}

function isRemovable({ modifiedAt }: StoredFile): boolean {
  return modifiedAt < Date.now() - SPARED_MS;
}
