import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../../src/base/store/database.ts';
import { tempDir } from '../../support/basics.ts';

const STEPS = ['CREATE TABLE t (a INTEGER)', 'ALTER TABLE t ADD b INTEGER DEFAULT 2'];

function fileAtVersion(version) {
  const file = join(tempDir(), 'a.db');
  const db = new Database(file, STEPS.slice(0, version));
  db.run('INSERT INTO t (a) VALUES (1)');
  db.close();
  return file;
}

test('runs only the missing migrations, and a failed one changes nothing', () => {
  const file = fileAtVersion(1);
  expect(() => new Database(file, [STEPS[0], 'DELETE FROM t; NONSENSE'])).toThrow('cannot be opened');
  expect(new Database(file, STEPS).all('SELECT * FROM t')).toEqual([{ a: 1, b: 2 }]);
});

test('refuses a newer or a damaged file and leaves it untouched', () => {
  const file = fileAtVersion(2);
  const before = readFileSync(file);
  expect(() => new Database(file, STEPS.slice(0, 1))).toThrow('newer AI-Haikaru');
  expect(readFileSync(file)).toEqual(before);
  writeFileSync(file, 'not a database, but long enough to have a header');
  expect(() => new Database(file, STEPS)).toThrow('cannot be opened');
  expect(readFileSync(file, 'utf8')).toMatch(/^not a database/);
});

test('a transaction that throws leaves the one around it intact', () => {
  const db = new Database(fileAtVersion(1), STEPS.slice(0, 1));
  db.transaction(() => {
    db.run('INSERT INTO t VALUES (2)');
    const inner = () => {
      db.run('INSERT INTO t VALUES (3)');
      throw new Error('no');
    };
    expect(() => db.transaction(inner)).toThrow('no');
  });
  expect(db.all('SELECT a FROM t')).toEqual([{ a: 1 }, { a: 2 }]);
});
