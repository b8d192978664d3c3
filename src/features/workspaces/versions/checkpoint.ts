import type { Fence } from '../../../base/fence/fence.ts';
import type { Survey } from '../../../base/fence/tree.ts';
import type { Turn } from '../../../chat/types.ts';
import { MAX_CHECKPOINTS } from '../limits.ts';
import { changesBetween, type Entry, type Journal } from './journal.ts';
import type { Snapshot, Snapshots } from './snapshots.ts';

export interface Checkpoint {
  /** This change's own entry. */
  readonly id: number;
  /** The entry of the turn's first change, which takes this one in when it ends. */
  readonly firstId: number;
  /** The state before the turn's first change. */
  readonly start: Snapshot;
  /** The state before this change, which may be the turn's second or later. */
  readonly latest: Snapshot;
}

/** One workspace's past. Call it only while holding the workspace's lock. */
export class Checkpoints {
  constructor(
    private readonly workspaceId: string,
    private readonly journal: Journal,
    readonly snapshots: Snapshots,
  ) {}

  /** Saves the state before a change. A turn's changes share one entry. Undefined when the disk has no room. */
  async open(fence: Fence, survey: Survey, turn: Turn, kind: Entry['kind']): Promise<Checkpoint | undefined> {
    const [last] = this.journal.entries(this.workspaceId);
    const earlier = last && (await this.snapshots.load(last.id));
    const latest = await this.snapshots.capture(fence, survey, earlier);
    if (!latest) return undefined;
    const id = this.journal.add(this.workspaceId, turn, kind);
    if (!(await this.snapshots.save(id, latest))) return undefined;
    const continues = earlier && last.requestId === turn.request.id && last.kind === 'change' && kind === 'change';
    return continues ? { id, firstId: last.id, start: earlier, latest } : { id, firstId: id, start: latest, latest };
  }

  /** Notes what changed, and forgets a checkpoint after which nothing did. Call it in a transaction. */
  close({ id, firstId, start }: Checkpoint, after: Survey): void {
    const changes = changesBetween(start, after);
    if (id !== firstId) this.journal.remove(id);
    if (changes.count > 0 || changes.packages) this.journal.describe(firstId, changes);
    else this.journal.remove(firstId);
  }

  /** Takes back a change that the bot did not live to finish, unless a later one has built on it. */
  async takeBack(fence: Fence, id: number): Promise<void> {
    const isLatest = this.journal.entries(this.workspaceId)[0]?.id === id;
    const snapshot = isLatest ? await this.snapshots.load(id) : undefined;
    if (snapshot) await this.snapshots.restore(fence, snapshot);
    this.journal.remove(id);
  }

  async *all(): AsyncGenerator<Snapshot> {
    for (const { id } of this.journal.entries(this.workspaceId)) {
      const snapshot = await this.snapshots.load(id);
      if (snapshot) yield snapshot;
    }
  }

  /** Keeps the newest checkpoints whose contents fit in `maxBytes` together. Returns the hashes of all that it looked at. */
  async trim(maxBytes: number): Promise<ReadonlySet<string>> {
    const kept = new Map<number, Snapshot>();
    const counted = new Set<string>();
    let bytes = 0;
    for (const { id } of this.journal.entries(this.workspaceId)) {
      const snapshot = kept.size < MAX_CHECKPOINTS && bytes <= maxBytes ? await this.snapshots.load(id) : undefined;
      for (const { hash, size } of snapshot?.files ?? []) {
        if (!counted.has(hash)) bytes += size;
        counted.add(hash);
      }
      if (snapshot && bytes <= maxBytes) kept.set(id, snapshot);
      else this.journal.remove(id);
    }
    await this.snapshots.keepOnly(kept);
    return counted;
  }
}
