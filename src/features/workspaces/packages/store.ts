import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Settings } from '../../../base/config/settings.ts';
import { Refusal } from '../../../base/errors.ts';
import { Fence } from '../../../base/fence/fence.ts';
import { removeTree } from '../../../base/fence/tree.ts';
import { Lanes } from '../../../base/lanes.ts';
import { sizeBelow } from '../../../base/store/folders.ts';
import type { Core } from '../../feature.ts';
import { MEGABYTE, PACKAGE_FOLDERS } from '../limits.ts';
import { packagePhrases } from '../phrases/packages.ts';
import { type Loan, lend } from './lend.ts';
import { partsIn } from './lists.ts';

/** The store, as one change to one workspace may use it. */
export interface PackageAccess {
  /** Moves a folder in, unless its equal is there already, and gives the name of that part. */
  keep(folder: string): Promise<string>;
  lend(): Promise<Loan>;
}

/** Of all packages together, which no quota counts, so that they leave room for everybody's chats and files. */
export function storeLimitMb({ WORKSPACE_QUOTA_MB, DISK_BUDGET_MB }: Settings): number {
  return Math.max(WORKSPACE_QUOTA_MB, Math.floor(DISK_BUDGET_MB / 2));
}

/**
 * The installed packages of all workspaces, in parts that never change. A part is named by the hash of all that it
 * holds, so no install can put other files behind a name that somebody uses.
 */
export class PackageStore {
  /** For each change under way, the parts that must stay whatever its workspace's lists say meanwhile. */
  readonly #held = new Set<Set<string>>();
  readonly #lanes = new Lanes();

  constructor(private readonly parts: Pick<Core, 'home' | 'settings' | 'diskBudget' | 'sandbox'>) {}

  /** Call it under the workspace's lock. What `work` leaves unused is dropped. */
  async during<T>(fence: Fence, work: (access: PackageAccess) => Promise<T>): Promise<T> {
    const held = new Set(usedBy(fence));
    this.#held.add(held);
    try {
      return await work({ keep: (folder) => this.#keep(folder, held), lend: () => lend(fence, this.parts) });
    } finally {
      this.#held.delete(held);
      const used = new Set(held.size > 0 ? usedBy(fence) : []);
      if ([...held].some((name) => !used.has(name))) await this.dropUnused();
    }
  }

  /** Returns the bytes freed. */
  dropUnused(): Promise<number> {
    return this.#lanes.add('', async () => {
      // All are renamed before anything else runs, so nobody takes up a part that is half gone.
      const retired = this.#unused().map((name) => this.#retire(name));
      let bytes = 0;
      for (const folder of retired) bytes += await removeTree(folder);
      this.parts.diskBudget.give(bytes);
      return bytes;
    });
  }

  async unusedBytes(): Promise<number> {
    let bytes = 0;
    for (const name of this.#unused()) bytes += await sizeBelow(join(this.parts.home.packages, name));
    return bytes;
  }

  async #keep(folder: string, held: Set<string>): Promise<string> {
    const { home, settings, diskBudget } = this.parts;
    const name = await hashOf(folder);
    const place = join(home.packages, name);
    held.add(name);
    await this.#lanes.add('', async () => {
      if (existsSync(place)) {
        if ((await hashOf(place)) === name) return;
        // Damaged from outside, as on the panel's Files tab. Installing again mends it for everybody.
        diskBudget.give(await removeTree(this.#retire(name)));
      }
      const bytes = await sizeBelow(folder);
      mkdirSync(home.packages, { recursive: true, mode: 0o700 });
      if ((await sizeBelow(home.packages)) + bytes > storeLimitMb(settings) * MEGABYTE)
        throw new Refusal(packagePhrases.storeFull);
      renameSync(folder, place);
      // The change gives back all that it booked while installing, and these bytes stay.
      diskBudget.give(-bytes);
    });
    return name;
  }

  /** Goes by the folders and not by the database, which may be lost or restored. */
  #unused(): string[] {
    const stored = foldersIn(this.parts.home.packages);
    if (stored.length === 0) return [];
    const { workspaces } = this.parts.home;
    const used = new Set([
      ...foldersIn(workspaces).flatMap((id) => usedBy(new Fence(join(workspaces, id)))),
      ...[...this.#held].flatMap((held) => [...held]),
    ]);
    return stored.filter((name) => !used.has(name));
  }

  #retire(name: string): string {
    const retired = join(this.parts.home.packages, randomUUID());
    renameSync(join(this.parts.home.packages, name), retired);
    return retired;
  }
}

function usedBy(fence: Fence): string[] {
  return PACKAGE_FOLDERS.flatMap((folder) => partsIn(fence, folder));
}

function foldersIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
}

/** Of every name and every byte. A survey would not do: it leaves out files with odd names. */
async function hashOf(folder: string): Promise<string> {
  const lines: string[] = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const content = createHash('sha256');
    if (entry.isFile()) for await (const chunk of createReadStream(path)) content.update(chunk);
    else if (!entry.isDirectory()) throw new Error('A package holds a link or a special file');
    lines.push(JSON.stringify([relative(folder, path), entry.isFile() && content.digest('hex')]));
  }
  return createHash('sha256').update(lines.sort().join('\n')).digest('hex');
}
