import { randomBytes, randomUUID } from 'node:crypto';
import { open, rm, statfs } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Check } from '../../base/check.ts';
import { errorCode } from '../../base/errors.ts';
import type { BaseParts } from '../../base/parts.ts';
import { joinPhrases } from '../../base/phrase.ts';
import { sizeBelow } from '../../base/store/folders.ts';
import { diskCheckPhrases as phrases } from './phrases.ts';

const MB = 1024 ** 2;
const LEAST_FREE_BYTES = 100 * MB;
const NEARLY_ALL = 0.9;

/** A panel does not tell its own disk limit, so the bot's budget stands for it. */
export function checkDisk({ home, settings }: Pick<BaseParts, 'home' | 'settings'>): Check {
  return async () => {
    for (const folder of [home.data, home.scratch]) {
      try {
        await tryWriting(join(folder, `.doctor-${randomUUID()}`));
      } catch (error) {
        const text = phrases.cannotWrite(relative(home.root, folder), errorCode(error) ?? String(error));
        return { verdict: 'failed', text };
      }
    }
    const [used, { bavail, bsize }] = await Promise.all([sizeBelow(home.data), statfs(home.data)]);
    const worries = [
      used > settings.DISK_BUDGET_MB * MB * NEARLY_ALL && phrases.nearBudget,
      bavail * bsize < LEAST_FREE_BYTES && phrases.nearlyFull(bavail * bsize),
    ];
    return {
      verdict: worries.some(Boolean) ? 'warning' : 'ok',
      text: joinPhrases([phrases.state(used, settings.DISK_BUDGET_MB), ...worries], ' '),
    };
  };
}

async function tryWriting(path: string): Promise<void> {
  const file = await open(path, 'wx');
  try {
    await file.writeFile(randomBytes(64 * 1024));
    await file.sync();
  } finally {
    await file.close();
    await rm(path, { force: true });
  }
}
