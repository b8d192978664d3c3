import { join } from 'node:path';
import { OperatorError } from '../../base/errors.ts';
import { Lanes } from '../../base/lanes.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { Database } from '../../base/store/database.ts';
import { type Freed, totalOf } from '../../base/store/folders.ts';
import { isFullDisk } from '../../base/store/full-disk.ts';
import type { Workspaces } from '../../features/workspaces/index.ts';
import { restoreAdvice } from './advice.ts';
import { listSnapshots, type Snapshot, timeStamp, workspacesIn } from './catalog.ts';
import { clearStandIn, isStandIn } from './open.ts';
import { dataPhrases, type Taken } from './phrases.ts';
import { prepareRestore, removeStrayCheckpoints, type Swap, setWorkspacesAside } from './restore.ts';
import { expiredSnapshots } from './rotation.ts';
import { removeSnapshots, type SnapshotParts, takeSnapshot } from './take.ts';

/** The snapshots of a running bot. Its tasks take turns, so that none removes what another is reading. */
export class Backups {
  readonly #lanes = new Lanes();
  readonly #closing = new AbortController();
  #awaitsRestore: boolean;
  #restoring = false;

  constructor(private readonly parts: SnapshotParts & { readonly db: Database; readonly workspaces: Workspaces }) {
    this.#awaitsRestore = isStandIn(parts.db);
  }

  /** The database was lost, and the operator has yet to choose. Until then no snapshot is taken or removed. */
  get awaitsRestore(): boolean {
    return this.#awaitsRestore;
  }

  /** The lost database's workspaces would otherwise lie there for ever, since no record says when they expire. */
  async goOnEmpty(): Promise<void> {
    const { db, home, workspaces } = this.parts;
    const known = new Set(workspaces.store.all().map(({ id }) => id));
    await setWorkspacesAside(home, (id) => known.has(id), workspacesIn(join(home.damaged, timeStamp(Date.now()))));
    await removeStrayCheckpoints(home, known);
    clearStandIn(db);
    this.#awaitsRestore = false;
  }

  advice(): Promise<Phrase> {
    return restoreAdvice(this.parts.home, this.parts.settings, this.#awaitsRestore);
  }

  list(): Promise<Snapshot[]> {
    return listSnapshots(this.parts.home);
  }

  take(kind: 'nightly' | 'manual'): Promise<Taken> {
    return this.#inTurn(async (signal) => {
      if (this.#awaitsRestore) throw new OperatorError(await this.advice());
      return takeSnapshot(this.parts, kind, { workspaces: this.parts.workspaces, signal });
    });
  }

  expire(now: number, dry: boolean): Promise<Freed> {
    return this.#lanes.add('', async () => {
      const expired = this.#awaitsRestore ? [] : expiredSnapshots(await this.list(), this.parts.settings, now);
      if (!dry) await removeSnapshots(this.parts, expired);
      return totalOf(expired.map(({ bytes }) => bytes));
    });
  }

  /** Once it has succeeded, the caller must stop this bot and swap. */
  async prepareRestore(snapshot: Snapshot): Promise<Swap> {
    if (this.#restoring) throw new OperatorError(dataPhrases.restoreUnderWay);
    this.#restoring = true;
    try {
      return await this.#inTurn((signal) => prepareRestore(this.parts, snapshot, signal));
    } catch (error) {
      this.#restoring = false;
      throw error;
    }
  }

  /** Gives up what is under way. */
  close(): Promise<void> {
    this.#closing.abort();
    return this.#lanes.idle();
  }

  #inTurn<T>(task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { signal } = this.#closing;
    return this.#lanes.add('', async () => {
      try {
        signal.throwIfAborted();
        return await task(signal);
      } catch (error) {
        if (signal.aborted) throw new OperatorError(dataPhrases.givenUp);
        throw isFullDisk(error) ? new OperatorError(dataPhrases.diskFull) : error;
      }
    });
  }
}
