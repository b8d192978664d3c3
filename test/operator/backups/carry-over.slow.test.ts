import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { restore } from '../../../src/operator/console/data.ts';
import { KELAS, OVERHEARD, startRememberingBot } from '../../features/memory/setup.ts';
import { startBot } from '../../support/bot.ts';
import { toolCalls } from '../../support/gateway.ts';

/** Restores the newest snapshot, and gives the bot that then starts. */
async function restoreNewest({ bot, stop, dir }) {
  await restore('1 confirm', { bot, whileStopped: (work) => stop().then(work) });
  return startBot({}, { dir });
}

test('a restore undoes no erasure, block or take-down, and neither does taking it back', async () => {
  const first = await startRememberingBot();
  const { bot, say, call, sql, home } = first;
  await say('ani', '/forget me');
  await say('dewi', '/forget me');
  await call('ani', 'memory', { action: 'save', text: 'xylofon' }, {});
  await call('dewi', 'memory', { action: 'save', text: 'gamelan' }, {});
  await say('ani', '/remind in 5 hours yoyoku');
  await say('ani', 'zebraku', OVERHEARD);
  await say('budi', 'wortelku', OVERHEARD);
  await say('budi', 'quasarku', OVERHEARD);
  await say('budi', 'jerapahku', { group: 'lain', addressed: false });
  await say('budi', '/ws new kas');
  await say('budi', '/ws write index.html\nhalo');
  const [site] = /\/site\/\w+\//.exec(await say('budi', '/ws publish'));
  await bot.backups.take('manual');

  await say('ani', '/forget me');
  await say('budi', '/reset', { group: 'lain', admin: true });
  const [deleted] = sql("SELECT chat_id, external_id FROM messages WHERE text = 'quasarku'");
  bot.parts.eraser.erase(deleted.chat_id, deleted.external_id);
  await call('dewi', 'memory', { action: 'save', text: 'angklung' }, {});
  await say('spammer', '/ping', { group: 'spam' });
  sql("INSERT INTO blocks SELECT id FROM people WHERE name = 'spammer'");
  sql("UPDATE chats SET approval = 'refused' WHERE name = 'spam'");
  bot.parts.workspaces.store.setTakenDown(site.split('/')[2], true);
  await expect(restore('1', { bot })).rejects.toThrow('stay in force');

  const second = await restoreNewest(first);
  const words = ['xylofon', 'yoyoku', 'zebraku', 'quasarku', 'jerapahku', 'wortelku', 'gamelan', 'angklung'];
  const onDisk = () => words.filter((word) => readFileSync(home.database).includes(word));
  expect(onDisk()).toEqual(['wortelku', 'gamelan']);
  expect(await second.say('spammer', '/ping', KELAS)).toBe('');
  expect(sql("SELECT name FROM chats WHERE approval = 'refused'")).toEqual([{ name: 'spam' }]);
  expect((await fetch(second.url + site)).status).toBe(404);

  await second.say('budi', '/forget me');
  const third = await restoreNewest(second);
  expect(onDisk()).toEqual(['gamelan', 'angklung']);
  expect(await third.say('dewi', '/memory')).toMatch(/gamelan.*angklung/s);
});

test('a forgotten or reworded memory stays gone through restores, and one that was lost comes back', async () => {
  const first = await startRememberingBot();
  const { bot, say, call, sql } = first;
  for (const text of ['xylofon', 'suka gamelan', 'angklung']) await call('ani', 'memory', { action: 'save', text });
  await bot.backups.take('manual');
  await say('ani', '/forget 1', KELAS);
  await call('ani', 'memory', { action: 'forget', text: '2' });
  await call('ani', 'memory', { action: 'save', text: 'suka kendang' });
  sql("DELETE FROM memories WHERE text = 'angklung'");
  expect(['xylofon', 'gamelan'].filter(first.onDisk)).toEqual([]);

  const second = await restoreNewest(first);
  expect(second.sql('SELECT text FROM memories')).toEqual([{ text: 'angklung' }]);
  expect(['xylofon', 'gamelan'].filter((word) => readFileSync(first.home.database).includes(word))).toEqual([]);

  // It gets the number that "suka kendang" has in the state before the restore.
  second.gateway.script(toolCalls(['memory', { action: 'save', text: 'suling' }]), 'ok');
  await second.say('ani', 'tolong', KELAS);
  expect(await second.say('ani', '/forget 4', KELAS)).toContain('4');
  expect(second.sql('SELECT text FROM memories')).toEqual([{ text: 'angklung' }]);
  expect((await restoreNewest(second)).sql('SELECT text FROM memories')).toEqual([{ text: 'suka kendang' }]);
});
