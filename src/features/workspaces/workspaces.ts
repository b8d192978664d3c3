import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../base/errors.ts';
import { Fence } from '../../base/fence/fence.ts';
import { Lanes } from '../../base/lanes.ts';
import { storePhrases } from '../../base/store/phrases.ts';
import type { Turn } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { findSiteFile, type SiteFile } from '../sites/index.ts';
import { Editor } from './editor.ts';
import { MAX_WAITING } from './limits.ts';
import { versionPhrases } from './phrases/versions.ts';
import { accessPhrases, storagePhrases } from './phrases/workspace.ts';
import { DiskAllowance, Quota } from './quota.ts';
import { type Workspace, WorkspaceStore } from './store.ts';
import { Checkpoints } from './versions/checkpoint.ts';
import { type Entry, Journal } from './versions/journal.ts';
import { Snapshots } from './versions/snapshots.ts';

/** Workspaces as they are stored. Nothing here asks who may: callers have been through `Access`. */
export class Workspaces {
  readonly store: WorkspaceStore;
  readonly journal: Journal;
  readonly #lanes = new Lanes();
  readonly #quota: Quota;
  readonly #base: string;

  constructor(private readonly parts: Pick<Core, 'db' | 'home' | 'settings' | 'diskBudget'>) {
    this.store = new WorkspaceStore(parts.db);
    this.journal = new Journal(parts.db);
    this.#quota = new Quota(parts.settings);
    this.#base = realpathSync(parts.home.workspaces);
  }

  /** For looking. A look during a run may see a file half written; `view` waits instead. */
  files(id: string): Pick<Fence, 'kindOf' | 'read' | 'survey'> {
    return this.#fence(id);
  }

  /** Looks at the files while nothing changes them. */
  view<T>(id: string, turn: Turn, look: () => T | Promise<T>): Promise<T> {
    return this.#hold(id, turn, async () => look());
  }

  /** Like `view`, for the bot's own upkeep: without a turn, and for a deleted workspace too. */
  atRest<T>(id: string, look: (files: Pick<Fence, 'read' | 'survey'>) => Promise<T>): Promise<T> {
    return this.#lock(id, () => look(this.#fence(id)));
  }

  /** The only way to change files: one at a time, after a checkpoint, within the quota and the disk budget. */
  change<T>(id: string, turn: Turn, work: (editor: Editor) => Promise<T>, { frees = false } = {}): Promise<T> {
    return this.#hold(id, turn, () => this.#checkpointed(id, turn, { kind: 'change', frees }, work));
  }

  /** Goes back to before an entry of the history, counted from 1, or else before the latest change still in force. */
  undo(id: string, turn: Turn, position: number | undefined): Promise<Entry> {
    return this.#hold(id, turn, async () => {
      const entries = this.journal.entries(id);
      const entry = position === undefined ? entries.find(({ kind }) => kind === 'change') : entries[position - 1];
      const snapshots = this.#snapshots(id);
      const snapshot = entry && (await snapshots.load(entry.id));
      if (!entry || !snapshot) throw new Refusal(versionPhrases.nothingToUndo);
      await this.#checkpointed(id, turn, { kind: 'undo', frees: true }, async (editor) => {
        await editor.restore(snapshots, snapshot);
        this.journal.markReturnTo(id, entry.id);
      });
      return entry;
    });
  }

  /** Takes percent-decoded names. Undefined alike for unknown, unpublished, missing and refused. */
  async openSiteFile(id: string, segments: readonly string[]): Promise<SiteFile | 'folder' | undefined> {
    const workspace = this.store.get(id);
    if (!workspace || workspace.siteFolder === null) return undefined;
    return findSiteFile(this.#fence(workspace.id), workspace.siteFolder, segments);
  }

  /** Removes a workspace for good, if it is `due` once its turn has come. Returns the bytes freed. */
  purge(id: string, due: (workspace: Workspace) => boolean): Promise<number | undefined> {
    return this.#lock(id, async () => {
      const workspace = this.store.get(id);
      if (!workspace || !due(workspace)) return undefined;
      // The record goes last, so that a removal that was cut short is taken up again.
      const bytes = (await this.#fence(id).destroy()) + (await this.#snapshots(id).destroy());
      this.store.remove(id);
      this.parts.diskBudget.give(bytes);
      return bytes;
    });
  }

  /** Lets one piece of work at a time change each workspace, in order of arrival. */
  async #lock<T>(id: string, work: () => Promise<T>): Promise<T> {
    if (this.#lanes.length(id) >= MAX_WAITING) throw new Refusal(storagePhrases.busy);
    return this.#lanes.add(id, work);
  }

  #hold<T>(id: string, turn: Turn, work: () => Promise<T>): Promise<T> {
    return this.#lock(id, () => {
      turn.signal.throwIfAborted();
      if (this.store.get(id)?.deletedAt !== null) throw new Refusal(accessPhrases.notFound);
      this.#fence(id).prepare();
      return work();
    });
  }

  async #checkpointed<T>(
    id: string,
    turn: Turn,
    { kind, frees }: { kind: Entry['kind']; frees: boolean },
    work: (editor: Editor) => Promise<T>,
  ): Promise<T> {
    const fence = this.#fence(id);
    const before = await fence.survey();
    const checkpoints = new Checkpoints(id, this.journal, this.#snapshots(id));
    const allowance = new DiskAllowance(before, this.#quota, this.parts.diskBudget);
    // A workspace past its quota, as after an upload through the panel, is too large to copy.
    const oversized = this.#quota.exceeded(before) !== undefined;
    const checkpoint = oversized ? undefined : await checkpoints.open(fence, before, turn, kind);
    const rollBack = async (): Promise<void> => {
      await fence.keepOnly(before);
      if (checkpoint) await checkpoints.snapshots.restore(fence, checkpoint.latest);
    };
    try {
      // Without a checkpoint only what makes room may go ahead; the editor refuses growth in an oversized workspace.
      if (!checkpoint && !oversized && !frees) throw new Refusal(storePhrases.noRoom);
      const result = await work(new Editor(fence, allowance, rollBack));
      if (!checkpoint) turn.announce(versionPhrases.noCheckpoint);
      return result;
    } finally {
      const after = await fence.survey();
      await allowance.settle(after);
      if (checkpoint) checkpoints.close(checkpoint, after);
      await checkpoints.trim(this.#quota.maxBytes);
      this.store.setSize(id, after.bytes);
    }
  }

  #fence(id: string): Fence {
    return new Fence(join(this.#base, id));
  }

  #snapshots(id: string): Snapshots {
    return new Snapshots(join(this.parts.home.checkpoints, id), this.parts.diskBudget);
  }
}
