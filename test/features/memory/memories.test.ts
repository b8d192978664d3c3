import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KELAS, OVERHEARD, startRememberingBot } from './setup.ts';

test('A5: a memory stays with its person and its chat, and only they or an admin remove it', async () => {
  const { say, call, promptFor } = await startRememberingBot();
  await call('ani', 'memory', { action: 'save', text: 'takut kucing' }, {});
  await call('ani', 'memory', { action: 'save', text: 'suka bakso' });
  await call('ani', 'memory', { action: 'save', text: 'piket Senin', about: 'group' });
  const known = async (...who) => (await promptFor(...who)).match(/kucing|bakso|piket/g);
  expect(await known('ani', {})).toEqual(['kucing']);
  expect(await known('ani')).toEqual(['bakso', 'piket']);
  expect(await known('budi')).toEqual(['piket']);

  const admin = { ...KELAS, admin: true };
  expect(await call('budi', 'memory', { action: 'forget', text: '3' }, admin)).toContain('someone else');
  expect(await say('budi', '/forget 2', admin)).toContain('no such memory');
  expect(await say('budi', '/forget 3', KELAS)).toContain("Only the group's admins");
  expect(await say('ani', '/memory', KELAS)).toMatch(/#2 suka bakso.*#3 piket Senin/s);
  await say('budi', '/forget 3', admin);
  await call('ani', 'memory', { action: 'forget', text: '#2' });
  expect(await say('ani', '/memory', KELAS)).toContain('no memories');
});

test('memories are bounded in length and number', async () => {
  const { call } = await startRememberingBot();
  const save = (text) => call('ani', 'memory', { action: 'save', text });
  expect(await save('a'.repeat(161))).toContain('1 to 160');
  for (let i = 0; i < 10; i++) expect(await save(`fakta ${i}`)).toContain('saved');
  expect(await save('lagi')).toContain('Forget one first');
});

test('/forget me leaves none of their words in the file, and all of the others', async () => {
  const { say, call, sql, home, onDisk } = await startRememberingBot();
  await call('ani', 'memory', { action: 'save', text: 'xylofon' }, {});
  await say('ani', '/memory');
  await say('ani', 'zebraku', { ...OVERHEARD, file: { name: 'a.txt', mime: 'text/plain', base64: 'aGk=' } });
  await say('budi', 'wortelku', OVERHEARD);
  sql("INSERT INTO quotes SELECT id + 1, external_id, text FROM messages WHERE text = 'zebraku'");
  const words = ['xylofon', 'zebraku', 'wortelku'];
  expect(words.filter(onDisk)).toEqual(words);
  expect(await say('ani', '/forget ME', KELAS)).toContain('Still kept');
  expect(words.filter(onDisk)).toEqual(['wortelku']);
  expect(readdirSync(home.media)).toEqual([]);
});

test('the commands need no AI', async () => {
  const { say } = await startRememberingBot({ AI_BASE_URL: '', AI_API_KEY: '', AI_MODEL: '' });
  expect(await say('ani', '/memory')).toContain('no memories');
  expect(await say('ani', '/reset')).toContain('afresh');
  expect(await say('ani', '/forget me')).toContain('Done');
});
