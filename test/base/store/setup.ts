import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import { tempDir } from '../../support/basics.ts';

/** Runs one statement on a connection of its own. `FROM t` is short for `SELECT * FROM t`. */
export function query(file, sql) {
  const db = new DatabaseSync(file, { timeout: 5000 });
  try {
    if (!/^(FROM|SELECT)/.test(sql)) return db.exec(sql);
    const rows = db.prepare(sql.replace(/^FROM/, 'SELECT * FROM')).all();
    return rows.map((row) => ({ ...row }));
  } finally {
    db.close();
  }
}

/** A plain copy of a snapshot's database. */
export function unpacked(folder) {
  const file = join(tempDir(), 'haikaru.db');
  writeFileSync(file, gunzipSync(readFileSync(join(folder, 'haikaru.db.gz'))));
  return file;
}

/** Each path below a folder, with a hash of its contents. */
export function filesIn(folder) {
  const hash = (path) => statSync(path).isFile() && createHash('sha256').update(readFileSync(path)).digest('hex');
  return Object.fromEntries(readdirSync(folder, { recursive: true }).map((path) => [path, hash(join(folder, path))]));
}

/** Spoils two pages and leaves the header whole, so that the file still opens. */
export function damage(file) {
  const bytes = readFileSync(file).fill(0xab, 4096, 3 * 4096);
  writeFileSync(file, bytes);
  return bytes;
}
