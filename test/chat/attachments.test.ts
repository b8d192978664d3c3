import { randomBytes } from 'node:crypto';
import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { file } from '../features/documents/setup.ts';
import { startBot } from '../support/bot.ts';
import { startReceivingBot, until } from './receiving-setup.ts';

const DAY = 86_400_000;
const note = (wa, text, options) => wa.media.document(Buffer.from(text), { fileName: 'a.txt', ...options });
const upload = (text) => file('a.txt', text);

test('a file that many quote is downloaded once and stored once, whether or not the bot saw it sent', async () => {
  const { wa, ani, budi, kelas, ask, media, home } = await startReceivingBot();
  const seen = await wa.say(ani, kelas, await note(wa, 'jadwal piket'));
  const unseen = { ...seen, id: 'OLD', key: { ...seen.key, id: 'OLD' }, message: await note(wa, 'daftar hadir') };
  for (const [quote, text] of [
    [seen, 'jadwal piket'],
    [unseen, 'daftar hadir'],
  ]) {
    for (const person of [ani, budi]) await wa.say(person, kelas, '/read', { quote });
    for (const _ of [ani, budi]) expect((await wa.nextSent((sent) => sent.text)).text).toContain(text);
    expect(await ask(ani, kelas, '/read', { quote })).toContain(text);
  }
  expect([wa.media.downloads.length, media().length]).toEqual([2, 2]);
  expect(readdirSync(home.temporary).filter((name) => name.startsWith('download'))).toEqual([]);
});

test('two chats share a content until both erase it, and a claim to its hash or its message opens nothing', async () => {
  const { wa, ani, budi, kelas, ask, media, home } = await startReceivingBot();
  const secret = await note(wa, 'rahasia', { caption: '/read' });
  const sent = await wa.say(ani, undefined, secret);
  expect((await wa.nextSent(({ text }) => text)).text).toContain('rahasia');

  const { fileSha256, fileEncSha256, directPath } = secret.documentMessage;
  const message = await note(wa, 'lain', { fileSha256, fileEncSha256, directPath, mediaKey: randomBytes(32) });
  expect(await ask(budi, kelas, '/read', { quote: { ...sent, message } })).toContain('did not download intact');
  expect(readdirSync(home.temporary).filter((name) => name.startsWith('download'))).toEqual([]);

  expect(await ask(budi, undefined, await note(wa, 'rahasia', { caption: '/read' }))).toContain('rahasia');
  expect(media()).toHaveLength(1);
  await ask(ani, undefined, '/reset');
  expect(media()).toHaveLength(1);
  await ask(budi, undefined, '/reset');
  await until(() => media().length === 0);
});

test('a full disk costs the copy, not the answer', async () => {
  const { wa, ani, ask, media, home } = await startReceivingBot({ DISK_BUDGET_MB: '1' });
  expect(await ask(ani, undefined, await note(wa, 'piket\n'.repeat(200_000), { caption: '/read' }))).toContain('piket');
  expect([media(), readdirSync(home.temporary).filter((name) => name.startsWith('download'))]).toEqual([[], []]);
});

test('sending a content again keeps its file longer, but not its old message', async () => {
  const { say, sql, home } = await startBot();
  await say('ani', '/read', { file: upload('piket') });
  const path = join(home.media, readdirSync(home.media)[0]);
  sql('UPDATE messages SET sent_at = ?', Date.now() - 31 * DAY);
  utimesSync(path, 1, 1);
  expect(await say('budi', '/read', { file: upload('piket') })).toContain('piket');
  expect(statSync(path).mtimeMs).toBeGreaterThan(Date.now() - DAY);
  expect(await say('ani', '/read #1')).not.toContain('piket');
  await say('budi', '/reset');
  expect(readdirSync(home.media)).toEqual([]);
});

test('a file under a random name, as older versions stored it, opens', async () => {
  const { say, sql, home } = await startBot();
  await say('ani', '/read', { file: upload('baru') });
  writeFileSync(join(home.media, 'e3b1-random'), 'lama');
  sql("UPDATE attachments SET file = 'e3b1-random'");
  expect(await say('ani', '/read #1')).toContain('lama');
});
