import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { withProgress } from '../../base/progress.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { reading } from '../../base/store/sqlite-file.ts';
import { diskPhrases } from '../nightly/phrases.ts';
import { inChild } from './in-child.ts';
import type { SnapshotParts } from './take.ts';

/**
 * A file from before `auto_vacuum` can only get it by being copied, which is done before the bot opens it. The copy
 * has no free pages, so it needs room only for what is in use. Without that room, a later start tries again.
 */
export async function makeShrinkable({ home, diskBudget, log }: SnapshotParts): Promise<void> {
  const sql = `SELECT (page_count - freelist_count) * page_size AS bytes
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size, pragma_auto_vacuum WHERE auto_vacuum = 0`;
  const bytes: unknown = reading(home.database, (connection) => connection.prepare(sql).get()?.bytes);
  if (typeof bytes !== 'number') return;
  const { bavail, bsize } = await statfs(home.data);
  if (bytes > bavail * bsize || !(await diskBudget.tryTake(bytes))) return log.warn(diskPhrases.cannotShrink);
  const copy = join(home.drafts, 'shrinkable.db');
  try {
    await mkdir(home.drafts, { recursive: true, mode: 0o700 });
    const copying = inChild(undefined, 'copyShrinkable', home.database, copy, MIGRATIONS.length);
    const condition = await withProgress(copying, (seconds) => log.info(diskPhrases.stillRewriting(seconds)));
    if (condition === 'damaged' || condition === 'missing') throw new Error(`The copy is ${condition}.`);
    for (const suffix of ['-wal', '-shm']) await rm(home.database + suffix, { force: true });
    await rename(copy, home.database);
  } catch (error) {
    log.warn(diskPhrases.cannotShrink, error);
    await rm(copy, { force: true });
  } finally {
    diskBudget.forget();
  }
}
