import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { useMultiFileAuthState } from '@whiskeysockets/baileys';
import { expect, onTestFinished, test } from 'vitest';
import { LoginStore } from '../../../src/channels/whatsapp/login.ts';
import { tempDir } from '../../support/basics.ts';

const bytes = Buffer.from([1, 2, 3]);
const OLD_GROUP = '62811-1600000000@g.us';
const KEYS = {
  'app-state-sync-key': { 'AA//A+/b': { keyData: bytes } },
  'app-state-sync-version': { regular_low: { version: 1, hash: bytes } },
  'device-list': { 62811: ['0', '3'] },
  'identity-key': { '77_1.0': bytes },
  'lid-mapping': { 62811: '77', '77_reverse': '62811' },
  'pre-key': { 1: { public: bytes, private: bytes } },
  'sender-key': { [`${OLD_GROUP}::77_1::3`]: bytes },
  'sender-key-memory': { [OLD_GROUP]: { '77:3@lid': true } },
  session: { '77_1.3': { version: 'v1' } },
  tctoken: { __index: { token: bytes }, '77@lid': { token: bytes } },
};

async function oldBot({ linked = true, folder = tempDir() } = {}) {
  const { state, saveCreds } = await useMultiFileAuthState(folder);
  if (linked) Object.assign(state.creds, { me: { id: '62811:3@s.whatsapp.net' }, account: { details: bytes } });
  await saveCreds();
  await state.keys.set(KEYS);
  const login = new LoginStore(folder);
  onTestFinished(() => login.close());
  return { folder, login, creds: state.creds };
}

test('every type of key comes back under its own id, and the files stay as they were', async () => {
  const { folder, login, creds } = await oldBot();
  const credsFile = join(folder, 'creds.json');
  writeFileSync(credsFile, `\uFEFF${readFileSync(credsFile, 'utf8')}\r\n`);
  writeFileSync(join(folder, 'baileys_store.json'), 'not ours');
  const files = () =>
    readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? [name, readFileSync(join(folder, name))] : []));
  const before = files();

  expect(login.adoptFiles()).toBe('adopted');
  const auth = login.authState();
  expect(auth.creds).toEqual(creds);
  for (const [type, values] of Object.entries(KEYS)) {
    expect(auth.keys.get(type, Object.keys(values))).toMatchObject(values);
  }
  expect(files()).toEqual(before);
});

test('damaged keys are named, and nothing is adopted until they are dealt with', async () => {
  const { folder, login } = await oldBot();
  const damaged = { 'pre-key-1.json': '', 'session-77_1.3.json': '{"secret' };
  for (const [name, text] of Object.entries(damaged)) writeFileSync(join(folder, name), text);
  expect(() => login.adoptFiles()).toThrow('unreadable: pre-key-1.json, session-77_1.3.json. Upload');
  expect([login.isLinked, login.otherAddress('77@lid')]).toEqual([false, undefined]);
  for (const name of Object.keys(damaged)) rmSync(join(folder, name));
  expect(login.adoptFiles()).toBe('adopted');
});

test.each(['', '{"noiseKey":', '{}', 'null'])('a creds.json of %j is reported', async (text) => {
  const { folder, login } = await oldBot();
  writeFileSync(join(folder, 'creds.json'), text);
  expect(() => login.adoptFiles()).toThrow(/creds\.json is damaged/);
});

test('a folder that was never linked is not adopted', async () => {
  const { login } = await oldBot({ linked: false });
  expect([login.adoptFiles(), login.isLinked]).toEqual(['unpaired', false]);
});

test('another login is adopted only after the present one has ended, and an ended one never again', async () => {
  const { folder, login, creds } = await oldBot();
  login.adoptFiles();
  login.retire();
  expect([login.adoptFiles(), login.isLinked]).toEqual(['nothing', false]);

  login.saveCreds(creds);
  rmSync(join(folder, 'creds.json'));
  const other = await oldBot({ folder });
  expect(login.adoptFiles()).toBe('nothing');
  login.retire();
  expect(login.adoptFiles()).toBe('adopted');
  expect(login.authState().creds).toEqual(other.creds);
});
