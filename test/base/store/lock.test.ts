import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { claimHome } from '../../../src/base/store/lock.ts';
import { tempDir } from '../../support/basics.ts';

test('a home is held by one claim at a time, and only a claim that succeeds clears temporary files', () => {
  const home = prepareHome(tempDir());
  const { temporary } = home;
  const first = claimHome(home);
  writeFileSync(join(temporary, 'upload'), '');
  expect(() => claimHome(home)).toThrow(/already running/);
  expect(readdirSync(temporary)).toEqual(['upload']);
  first.release();
  claimHome(home).release();
  expect(readdirSync(temporary)).toEqual([]);
});

test('a backup of a running bot does not carry the lock', () => {
  const [home, restored] = [prepareHome(tempDir()), prepareHome(tempDir())];
  const lock = claimHome(home);
  cpSync(home.data, restored.data, { recursive: true });
  expect(() => claimHome(restored).release()).not.toThrow();
  lock.release();
});

test('a lock file that was written to is named, and not taken for another bot', () => {
  const home = prepareHome(tempDir());
  writeFileSync(join(home.data, 'bot.lock'), 'not a database '.repeat(100));
  expect(() => claimHome(home)).toThrow(/bot\.lock cannot be locked/);
});
