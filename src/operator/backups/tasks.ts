import { existsSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { type Condition, examine, reading } from '../../base/store/sqlite-file.ts';
import { packed } from './catalog.ts';
import { pack, unpack } from './pack.ts';

/** The work on whole databases, which blocks for as long as they are large. It runs in a process of its own. */
export const TASKS = {
  examine: (file: string, knownVersion: number): Condition => examine(file, knownVersion, 'integrity_check'),

  pack,
  unpack,

  /** Copies and checks a snapshot's database, given by its plain name. That may lie there as it is, or compressed. */
  async extract(file: string, target: string, knownVersion: number): Promise<Condition> {
    const outcome = existsSync(packed(file))
      ? await unpack(packed(file), target)
      : reading(file, (connection) => void connection.prepare('VACUUM INTO ?').run(target));
    return typeof outcome === 'string' ? outcome : examine(target, knownVersion, 'integrity_check');
  },

  /** Copies a database that nobody is using into a file that can shrink. The original is left without a log. */
  copyShrinkable(file: string, target: string, knownVersion: number): Condition {
    const connection = new DatabaseSync(file);
    if (connection.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy) throw new Error('The database is in use.');
    connection.exec('PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA auto_vacuum = INCREMENTAL');
    connection.prepare('VACUUM INTO ?').run(target);
    connection.close();
    return examine(target, knownVersion, 'quick_check');
  },

  /** `ended`: WhatsApp or the operator has logged it out. */
  loginState(file: string): 'linked' | 'ended' | 'none' | 'missing' | 'damaged' {
    return reading(file, (connection) => {
      const has = (rows: string): boolean => Boolean(connection.prepare(`SELECT 1 FROM ${rows}`).get());
      if (!has('sqlite_schema')) return 'none';
      if (has('login WHERE NOT json_valid(json)')) return 'damaged';
      if (has("login WHERE type = 'creds'")) return 'linked';
      return has('retired_login') ? 'ended' : 'none';
    });
  },
};
