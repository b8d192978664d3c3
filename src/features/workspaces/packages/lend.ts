import { existsSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Fence } from '../../../base/fence/fence.ts';
import { sizeBelow } from '../../../base/store/folders.ts';
import type { Core } from '../../feature.ts';
import { PACKAGE_FOLDERS } from '../limits.ts';
import { partsIn } from './lists.ts';

/** A workspace's packages, for one run. */
export interface Loan {
  /** The parts of the store that the program must be able to read. */
  readonly readable: readonly string[];
  /** What lies in the workspace only for this run, and is not its own. */
  readonly copiedBytes: number;
  end(): Promise<void>;
}

/**
 * Puts the packages where the runtimes look for them, unless the workspace has its own of that name. They are links
 * only under Landlock, which judges the file that a path leads to. Node's permission model judges the path's spelling
 * and would let a program write through a link, so in the other tiers it gets copies and no way into the store.
 *
 * Nothing may be running in the workspace, and it must hold no links.
 */
export async function lend(
  fence: Fence,
  { home, diskBudget, sandbox }: Pick<Core, 'home' | 'diskBudget' | 'sandbox'>,
): Promise<Loan> {
  const readable: string[] = [];
  const copies = new Set<string>();
  let copiedBytes = 0;

  async function place(part: string, folder: string): Promise<void> {
    const { confinement, python } = await sandbox.findings();
    // Pyodide's own file system cannot follow a link out of the workspace.
    const canLink = confinement?.tier === 'full' && (folder === 'node_modules' || python !== undefined);
    const names = readdirSync(join(part, folder)).filter((name) => !existsSync(join(fence.root, folder, name)));
    if (canLink) {
      readable.push(part);
      for (const name of names) symlinkSync(join(part, folder, name), join(fence.root, folder, name));
      return;
    }
    const bytes = await sizeBelow(part);
    await diskBudget.take(bytes);
    copiedBytes += bytes;
    for (const name of names) {
      copies.add(`${folder}/${name}`);
      await cp(join(part, folder, name), join(fence.root, folder, name), { recursive: true });
    }
  }

  async function end(): Promise<void> {
    // The program may have moved them.
    if (readable.length > 0) await fence.removeLinks();
    if (copies.size > 0) await fence.prune((path) => copies.has(path));
    diskBudget.give(copiedBytes);
  }

  try {
    for (const folder of PACKAGE_FOLDERS) {
      for (const name of partsIn(fence, folder)) {
        const part = join(home.packages, name);
        if (existsSync(join(part, folder))) await place(realpathSync(part), folder);
      }
    }
  } catch (error) {
    await end();
    throw error;
  }
  return { readable, copiedBytes, end };
}
