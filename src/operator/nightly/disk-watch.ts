import { statfs } from 'node:fs/promises';
import { lifecyclePhrases } from '../../base/phrases.ts';
import { sizeBelow } from '../../base/store/folders.ts';
import { isFullDisk } from '../../base/store/full-disk.ts';
import { sizeOf } from '../../base/store/sqlite-file.ts';
import type { Core } from '../../features/feature.ts';
import { type DiskUse, diskPhrases } from './phrases.ts';

const MB = 1024 ** 2;
const TIDY_MS = 60_000;
const TIDIES_PER_CHECK = 15;
const BUDGET_SHARE = 0.8;
const LEAST_FREE_BYTES = 100 * MB;
/** Use must fall this far below the mark before it is news again. */
const RELIEF = 0.85;

/** Gives erased space back every minute, and tells the owners, once, before the disk is full. */
export class DiskWatch {
  readonly #stopping = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #round: Promise<void> | undefined;
  #logged = false;

  constructor(private readonly parts: Core) {}

  start(round = 0): void {
    if (this.#stopping.signal.aborted) return;
    this.#timer = setTimeout(() => {
      this.#round = this.#look(round).then(() => this.start(round + 1));
    }, TIDY_MS).unref();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    clearTimeout(this.#timer);
    await this.#round;
  }

  async check(): Promise<void> {
    const { db, log, outbox } = this.parts;
    const use = await this.#measure();
    // Media give way by themselves, and a snapshot needs room for a second database while it is made.
    const needed = use.history + use.workspaces + Math.max(use.snapshots, use.history);
    const pressure = Math.max(needed / (use.budget * BUDGET_SHARE), LEAST_FREE_BYTES / use.free);
    if (pressure < RELIEF) {
      this.#logged = false;
      db.run('DELETE FROM disk_warning');
    }
    if (pressure < 1) return;
    const warning = diskPhrases.fillingUp(use, use.free <= LEAST_FREE_BYTES);
    if (!this.#logged) log.warn(warning);
    this.#logged = true;
    if (outbox.reachesOwners && db.run('INSERT OR IGNORE INTO disk_warning VALUES (1)')) outbox.notifyOwners(warning);
  }

  async #look(round: number): Promise<void> {
    const { eraser, log } = this.parts;
    const { signal } = this.#stopping;
    const report = (error: unknown): void => {
      if (!signal.aborted && !isFullDisk(error)) log.error(lifecyclePhrases.cleanupFailed, error);
    };
    await eraser.tidy(signal).catch(report);
    if (round % TIDIES_PER_CHECK === 0 && !signal.aborted) await this.check().catch(report);
  }

  async #measure(): Promise<DiskUse> {
    const { home, settings } = this.parts;
    const { bavail, bsize } = await statfs(home.data);
    return {
      history: sizeOf(home.database),
      workspaces:
        (await sizeBelow(home.workspaces)) + (await sizeBelow(home.checkpoints)) + (await sizeBelow(home.packages)),
      snapshots: (await sizeBelow(home.backups)) + (await sizeBelow(home.damaged)),
      media: (await sizeBelow(home.media)) + (await sizeBelow(home.generated)),
      budget: settings.DISK_BUDGET_MB * MB,
      free: bavail * bsize,
    };
  }
}
