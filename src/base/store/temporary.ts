import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';

/** Lends `work` the real path of an empty, private folder. If the bot is killed meanwhile, the next start removes it. */
export async function withTemporaryFolder<T>(
  { temporary }: Pick<Home, 'temporary'>,
  purpose: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  // The operator may have deleted it while the bot ran.
  await mkdir(temporary, { recursive: true, mode: 0o700 });
  const folder = await realpath(await mkdtemp(join(temporary, `${purpose}-`)));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
