import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../base/errors.ts';
import type { Fence } from '../../base/fence/fence.ts';
import { removeTree, surveyTree } from '../../base/fence/tree.ts';
import { storePhrases } from '../../base/store/phrases.ts';
import { packagePhrases } from './phrases/packages.ts';
import type { DiskAllowance, RunFolder } from './quota.ts';

/** Room for downloads and for a copy in passing, besides the result. */
const STAGING_FACTOR = 3;

/** Removes what a killed bot left. A swap that had begun is completed, since the old folder is out already. */
export async function clearStaging({ root, staging }: Fence): Promise<number> {
  const ready = join(staging, 'ready');
  const begun = existsSync(join(staging, 'old')) && existsSync(ready);
  for (const name of begun ? readdirSync(ready) : []) renameSync(join(ready, name), join(root, name));
  return removeTree(staging);
}

/**
 * Has `build` make the folder `name` in an empty place, with room for packages of `maxBytes`. Then swaps what it left
 * there for the workspace's folder, if the quota allows.
 */
export async function replaceFolder<T>(
  fence: Fence,
  allowance: DiskAllowance,
  name: string,
  maxBytes: number,
  build: (runFolder: RunFolder) => Promise<T>,
): Promise<T> {
  const { before, quota } = allowance;
  const [root, ready, retired] = [
    join(fence.staging, 'work'),
    join(fence.staging, 'ready'),
    join(fence.staging, 'old'),
  ];
  const target = join(fence.root, name);
  // Past what `check` allows, because npm does not say why a write failed.
  const maxFileBytes = STAGING_FACTOR * maxBytes + 1;
  let isDiskFull = false;
  const check = async (hiddenBytes: number): Promise<'disk' | 'files' | undefined> => {
    const { overgrown, bytes } = await surveyTree(root);
    if (overgrown) return 'files';
    const used = bytes + hiddenBytes;
    if (used > STAGING_FACTOR * maxBytes) return 'disk';
    isDiskFull ||= !(await allowance.tryBook(used));
    return isDiskFull ? 'disk' : undefined;
  };

  await clearStaging(fence);
  try {
    for (const folder of [root, ready]) mkdirSync(folder, { recursive: true, mode: 0o700 });
    const result = await build({ root, disk: { maxFileBytes, check } }).catch((error: unknown) => {
      throw isDiskFull && error instanceof Refusal ? new Refusal(packagePhrases.noRoom) : error;
    });

    // Measured alone, and as deep as it will lie.
    renameSync(join(root, name), join(ready, name));
    const [added, removed] = [await surveyTree(ready), await surveyTree(target)];
    if (added.links > 0) throw new Error('A staged folder holds a link');
    const existing = lstatSync(target, { throwIfNoEntry: false });
    quota.require(
      { ...added, overgrown: added.overgrown || before.overgrown },
      {
        bytes: before.bytes - removed.bytes,
        entries: before.entries - removed.entries - (existing ? 1 : 0),
      },
    );
    if (!(await allowance.tryBook(added.bytes))) throw new Refusal(storePhrases.noRoom);

    // Nothing else in the bot runs between the two moves. Neither follows a link.
    if (existing) renameSync(target, retired);
    try {
      renameSync(join(ready, name), target);
    } catch (error) {
      if (existing) renameSync(retired, target);
      throw error;
    }
    return result;
  } finally {
    await removeTree(fence.staging);
  }
}
