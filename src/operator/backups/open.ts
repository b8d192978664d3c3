import { join, relative } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { OperatorError } from '../../base/errors.ts';
import { removeTree } from '../../base/fence/tree.ts';
import { withProgress } from '../../base/progress.ts';
import { Database } from '../../base/store/database.ts';
import { MIGRATIONS } from '../../base/store/migrations/index.ts';
import { storePhrases } from '../../base/store/phrases.ts';
import { type Condition, examine, moveDatabase, STAND_IN, sizeOf } from '../../base/store/sqlite-file.ts';
import { listSnapshots, timeStamp } from './catalog.ts';
import { makeShrinkable } from './make-shrinkable.ts';
import { dataPhrases } from './phrases.ts';
import { type SnapshotParts, takeSnapshot } from './take.ts';

const SLOW_TO_CHECK_BYTES = 32 * 1024 ** 2;

/** Opens `data/haikaru.db` at start. A lost one gets a stand-in, so that the console is there to restore it from. */
export async function openDatabase(parts: SnapshotParts): Promise<Database> {
  const { home, log } = parts;
  const file = home.database;
  if (sizeOf(file) > SLOW_TO_CHECK_BYTES) log.info(dataPhrases.checking(sizeOf(file)));
  const condition = conditionOf(file);
  if (condition === 'newer') throw new OperatorError(storePhrases.tooNew(file));
  await removeTree(home.drafts);
  if (condition === 'older') {
    const taking = takeSnapshot(parts, 'upgrade').catch((cause: unknown) => {
      throw new OperatorError(dataPhrases.noUpgradeSnapshot, { cause });
    });
    const taken = await withProgress(taking, (seconds) => log.info(dataPhrases.stillTaking(seconds)));
    log.info(dataPhrases.taken(taken));
  }
  if (condition === 'damaged' || condition === 'missing') {
    const aside = join(home.damaged, timeStamp(Date.now()));
    moveDatabase(file, aside);
    if (condition === 'damaged') log.error(dataPhrases.setAside(relative(home.root, aside)));
    if (condition === 'damaged' || (await listSnapshots(home)).length > 0) createStandIn(file);
  }
  await makeShrinkable(parts);
  return new Database(file, MIGRATIONS);
}

export function isStandIn(db: Database): boolean {
  return db.get<{ application_id: number }>('PRAGMA application_id')?.application_id === STAND_IN;
}

export function clearStandIn(db: Database): void {
  db.run('PRAGMA application_id = 0');
}

function createStandIn(file: string): void {
  const connection = new DatabaseSync(file);
  connection.exec(`PRAGMA auto_vacuum = INCREMENTAL; PRAGMA application_id = ${STAND_IN}`);
  connection.close();
}

function conditionOf(file: string): Condition {
  try {
    return examine(file, MIGRATIONS.length, 'quick_check');
  } catch (cause) {
    throw new OperatorError(storePhrases.cannotOpen(file), { cause });
  }
}
