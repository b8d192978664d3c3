// All that a workspace holds of its packages: two lists in each manager's folder. Members can edit them, so each line
// is checked like a request. At worst they change what that workspace itself loads.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../base/errors.ts';
import type { Fence } from '../../../base/fence/fence.ts';
import { safePath } from '../../../base/fence/path.ts';
import { type Manager, specOf, type Wanted } from './types.ts';

const INSTALLED = '.installed.txt';
const PARTS = '.parts.txt';
const MAX_LIST_BYTES = 64 * 1024;

type Files = Pick<Fence, 'read'>;

/** The packages that were asked for by name. */
export function installedIn(files: Files, manager: Manager): Wanted[] {
  return linesOf(files, manager.folder, INSTALLED).flatMap((line) => manager.parse(line) ?? []);
}

/** The names of the store's parts that hold them and their dependencies. */
export function partsIn(files: Files, folder: string): string[] {
  return [...new Set(linesOf(files, folder, PARTS).filter((line) => /^[\da-f]{64}$/.test(line)))];
}

export function writeLists(folder: string, installed: readonly Wanted[], parts: readonly string[]): void {
  writeFileSync(join(folder, INSTALLED), `${installed.map(specOf).join('\n')}\n`);
  writeFileSync(join(folder, PARTS), `${parts.join('\n')}\n`);
}

function linesOf(files: Files, folder: string, name: string): string[] {
  try {
    const { bytes } = files.read(safePath([folder, name]), 0, MAX_LIST_BYTES);
    return String(bytes)
      .split('\n')
      .map((line) => line.trim());
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
