import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { LoginStore } from '../../../src/channels/whatsapp/login.ts';
import { tempDir } from '../../support/basics.ts';

function linkedStore() {
  const folder = tempDir();
  const store = new LoginStore(folder);
  const raw = new DatabaseSync(join(folder, 'login.db'));
  onTestFinished(() => {
    raw.close();
    store.close();
  });
  const { creds, keys } = store.authState();
  Object.assign(creds, { me: { id: '628100:2@s.whatsapp.net' }, account: { details: Buffer.from('signed') } });
  store.saveCreds(creds);
  return { store, creds, keys, raw };
}

test('credentials and keys come back as they went in, and null deletes', () => {
  const { store, creds, keys } = linkedStore();
  const pair = { public: Buffer.from([1]), private: Buffer.from([2]) };
  keys.set({ 'pre-key': { 1: pair, 2: pair } });
  keys.set({ 'pre-key': { 2: null } });
  expect(store.authState().creds).toEqual(creds);
  expect(store.authState().keys.get('pre-key', ['1', '2'])).toEqual({ 1: pair });
});

test('a set of keys is stored whole or not at all', () => {
  const { keys } = linkedStore();
  expect(() => keys.set({ 'lid-mapping': { 1: 'fine', 2: 1n } })).toThrow();
  expect(keys.get('lid-mapping', ['1'])).toEqual({});
});

test('a retired login is kept aside, and its socket cannot write into the next', () => {
  const { store, keys, raw } = linkedStore();
  store.retire();
  keys.set({ 'lid-mapping': { 1: 'late' } });
  expect(store.isLinked).toBe(false);
  expect(raw.prepare('SELECT type FROM login').all()).toEqual([]);
  expect(raw.prepare('SELECT type FROM retired_login').all()).toEqual([{ type: 'creds' }]);
});

test.each(['{"noiseKey":', '{}', 'null'])('credentials damaged to %s are reported and left alone', (json) => {
  const { store, raw } = linkedStore();
  raw.prepare('UPDATE login SET json = ?').run(json);
  expect(() => store.authState()).toThrow(/login\.db is damaged/);
  expect(raw.prepare('SELECT json FROM login').all()).toEqual([{ json }]);
});
