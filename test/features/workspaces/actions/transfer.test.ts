import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { toolResults, workspaceCalls } from '../../../support/gateway.ts';
import { idIn } from './setup.ts';

const JPEG = Buffer.from('ffd8ffe000', 'hex');
const attach = (name, mime, bytes) => ({ file: { name, mime, base64: Buffer.from(bytes).toString('base64') } });
const zipOf = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([k, text]) => [k, Buffer.from(text)])));
const project = (files) => attach('Site.ZIP', 'application/zip', zipOf(files));
const filesIn = (replies) => replies.flatMap(({ file }) => file ?? []);

async function startWorkspace(settings) {
  const bot = await startBot(settings);
  return { ...bot, id: idIn(await bot.say('ani', '/ws new demo')) };
}

test('files come in under sensible names', async () => {
  const { say } = await startWorkspace();
  expect(await say('ani', '/ws import')).toContain('no file to import');
  expect(await say('ani', '/ws import', attach('../../a\u202e.txt', 'text/plain', 'x'))).toBe('Saved a_.txt (1 B).');
  expect(await say('ani', '/ws import img/logo', attach('me', 'image/jpeg', JPEG))).toContain('Saved img/logo.jpg');
  expect(await say('ani', '/ws import img')).toContain('Saved img/me.jpg');
  expect(await say('ani', '/ws import', attach('a.docx', 'application/zip', zipOf({ a: '1' })))).toContain('a.docx');
  expect(await say('ani', '/ws import kept.zip', project({ a: '1' }))).toContain('Saved kept.zip');
});

test('a bare import finds the document that was just sent', async () => {
  const { say } = await startWorkspace();
  await say('ani', '/ping', attach('me', 'image/jpeg', JPEG));
  await say('ani', '/ping', attach('nilai.csv', 'text/csv', 'a,b'));
  expect(await say('ani', '/ws import')).toContain('Saved nilai.csv');
});

test('a zip is unpacked whole or not at all, and comes back out', async () => {
  const { say, send } = await startWorkspace({ WORKSPACE_QUOTA_MB: '1' });
  await say('ani', '/ws write a.txt\nold');
  expect(await say('ani', '/ws import', project({ 'a.txt': 'new', big: 'x'.repeat(2e6) }))).toContain('1 MB');
  expect(await say('ani', '/ws import', project({ 'a.txt': 'new', b: '1', 'b/c': '2' }))).not.toContain('Saved');
  expect(await say('ani', '/ws read a.txt')).toContain('old');
  expect(await say('ani', '/ws import', project({ 's/a.txt': 'new', 's/js/b.js': '1' }))).toMatch(
    /Saved a.txt, js\/b.js .*replaced a.txt\./s,
  );
  expect(await say('ani', '/ws import lib', project({ c: '1' }))).toContain('Saved lib/c');
  const [{ name, base64 }] = filesIn(await send('ani', '/ws zip'));
  expect(name).toBe('demo.zip');
  expect(Object.keys(unzipSync(Buffer.from(base64, 'base64')))).toEqual(['demo/a.txt', 'demo/js/b.js', 'demo/lib/c']);
});

test("the model can import this chat's files by id, and no other chat's", async () => {
  const { say, gateway, sql } = await startWorkspace();
  await say('ani', '/ws list', attach('mine.txt', 'text/plain', '1'));
  await say('budi', '/ws list', attach('secret.jpg', 'image/jpeg', JPEG));
  const ids = [...sql('SELECT id FROM attachments ORDER BY id').map(({ id }) => id), 0];
  gateway.script(workspaceCalls(...ids.map((attachment) => ({ action: 'import', attachment }))), 'Done.');
  await say('ani', 'import them');
  expect(toolResults(gateway.requests.at(-1)).join('\n')).toMatch(/Saved mine.txt.*no file #2.*Saved mine.txt/s);
});

test('files go out with their true type, within the limits of size and number', async () => {
  const { say, send, gateway, home, id } = await startWorkspace();
  await say('ani', '/ws import a.png', attach('a.jpg', 'image/jpeg', JPEG));
  for (const name of ['fake.png', 'a.csv', 'big']) await say('ani', `/ws write ${name}\n1`);
  for (const [name, mime] of [
    ['a.png', 'image/jpeg'],
    ['fake.png', 'application/octet-stream'],
    ['a.csv', 'text/csv'],
  ]) {
    expect(filesIn(await send('ani', `/ws send ${name}`))).toMatchObject([{ name, mime }]);
  }
  truncateSync(join(home.workspaces, id, 'big'), 33 * 1024 * 1024);
  expect(await say('ani', '/ws send big')).toContain('over the 32 MB');
  const paths = ['missing', ...Array(6).fill('a.csv')];
  gateway.script(workspaceCalls(...paths.map((path) => ({ action: 'send', path }))), 'Done.');
  expect(filesIn(await send('ani', 'send them'))).toHaveLength(5);
  expect(toolResults(gateway.requests.at(-1)).at(-1)).toContain('5 files at most');
});
