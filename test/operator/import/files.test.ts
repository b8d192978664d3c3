import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { estimateTimes } from '../../../src/operator/import/dates.ts';
import { readPrefix } from '../../../src/operator/import/prefix.ts';
import { startBot } from '../../support/bot.ts';
import { plain } from '../../support/pictures.ts';
import { historyOf, reminder, replied, runImport, said, writeOld } from './old-files.ts';

const ANI = { name: 'Ani', phone: '6281234567890' };
const CHAT = '6281234567890@c.us';
const [HOUR, DAY] = [3_600_000, 86_400_000];
const texts = ({ sql }) => sql('SELECT text FROM messages ORDER BY id').map(({ text }) => text);

test.each([
  ['[07.05] [Ani/6281234567890/6281234567890@c.us]: hai', 'Ani', ['6281234567890@s.whatsapp.net']],
  ['[07.05] [A/B [x]/6281234567890/99@lid]: hai', 'A/B [x]', ['99@lid', '6281234567890@s.whatsapp.net']],
  ['[07:05] [Ani/123456789012345/123456789012345@lid]: hai', 'Ani', ['123456789012345@lid']],
  ['[07.05] [Ani/6281234567890/6281234567890]: hai', 'Ani', ['6281234567890@s.whatsapp.net']],
  ['[07.05] [Ani/undefined/]: hai', 'Ani', []],
  ['[07.05] [Ani]: hai', 'Ani', []],
])('the prefix of %s', (text, name, addresses) => {
  expect(readPrefix(text)).toEqual({ minute: 425, name, addresses, text: 'hai' });
});

test('dates are counted back over midnight, and a slightly late entry costs no day', () => {
  const times = estimateTimes(
    [23 * 60, undefined, 8 * 60 + 1, 8 * 60],
    Date.parse('2026-03-02T09:00+07:00'),
    'Asia/Jakarta',
  );
  expect(times).toEqual(['01T23', '01T23', '02T08', '02T08'].map((at) => Date.parse(`2026-03-${at}:00+07:00`)));
});

test('a file that grew, was trimmed or is an older copy adds only what is new, in order', async () => {
  const bot = await startBot();
  const all = ['a', 'b', 'b', 'c', 'd'].flatMap((text) => [said(ANI, '10.00', text), replied('ok')]);
  for (const [from, to, added] of [
    [0, 6, 6],
    [0, 6, 0],
    [0, 7, 1],
    [5, 10, 3],
    [1, 4, 0],
    [0, 10, 0],
  ]) {
    const path = writeOld(bot.dir, 'history/a.json', historyOf(CHAT, all.slice(from, to)));
    const before = readFileSync(path);
    expect((await runImport(bot)).messages).toBe(added);
    expect(readFileSync(path)).toEqual(before);
  }
  expect(texts(bot).join(' ')).toBe('a ok b ok b ok c ok d ok');
});

test('files give the same text however an editor saved them', async () => {
  const bot = await startBot();
  const text = 'é😀日'.repeat(15_000);
  const json = (n) => JSON.stringify(historyOf(`62811100${n}@c.us`, [replied(text)]), null, 2);
  const saved = [
    Buffer.from(`\uFEFF${json(1).replaceAll('\n', '\r\n')}${'\r\n'.repeat(50_000)}`),
    Buffer.from(`\uFEFF${json(2)}`, 'utf16le'),
    Buffer.from(`\uFEFF${json(3)}`, 'utf16le').swap16(),
  ];
  for (const [n, bytes] of saved.entries()) writeOld(bot.dir, `history/${n}.JSON`, bytes);
  expect((await runImport(bot)).messages).toBe(3);
  expect(texts(bot)).toEqual([text, text, text]);
});

test('a damaged file is skipped whole, by name and cause, without showing what it holds', async () => {
  const bot = await startBot();
  expect((await runImport(bot)).text).toContain('nothing to import');
  const json = JSON.stringify(historyOf(CHAT, [said(ANI, '10.00', 'rahasia é')]));
  const damaged = {
    cut: [Buffer.from(json.slice(0, -5)), 'it is empty or cut short'],
    empty: [Buffer.alloc(0), 'it is empty or cut short'],
    words: [Buffer.from(`${json} rahasia`), 'it is not valid JSON'],
    ansi: [Buffer.from(json, 'latin1'), 'it is not UTF-8'],
    deep: [Buffer.from('['.repeat(200_000)), 'one entry is larger'],
    status: [historyOf('status@broadcast', []), '"chatId" is missing or wrong'],
    memory: [{ chatId: CHAT, memory: '- rahasia' }, '"history" is missing or wrong'],
  };
  for (const [name, [content]] of Object.entries(damaged)) writeOld(bot.dir, `history/${name}.json`, content);
  mkdirSync(join(bot.home.data, 'history/folder.json'));
  writeOld(bot.dir, 'history/z.json', historyOf(CHAT, [replied('whole'), null, { role: 'user', text: 5 }]));
  const { text } = await runImport(bot);
  for (const [name, [, cause]] of Object.entries(damaged)) expect(text).toContain(`history/${name}.json: ${cause}`);
  expect(text).toContain('folder.json: it is not an ordinary file');
  expect(text).toContain('z.json: damaged entries left out: 2, starting at entry 2');
  expect(text).not.toContain('rahasia');
  expect(texts(bot)).toEqual(['whole']);
});

test('photos keep their age, and a later import brings one that the retention had left out', async () => {
  const bot = await startBot();
  const photo = await plain(20, 20).png().toBuffer();
  const recent = [said(ANI, '10.00', 'new', photo), said(ANI, '10.01', 'broken', Buffer.from('no photo'))];
  writeOld(bot.dir, 'history/a.json', historyOf(CHAT, recent, Date.now() - 10 * DAY));
  writeOld(bot.dir, 'history/b.json', historyOf('77@lid', [said(ANI, '10.00', 'old', photo)], Date.now() - 40 * DAY));
  expect(await runImport(bot)).toMatchObject({ messages: 3, photos: 1, photosExpired: 1, photosUnreadable: 1 });
  const kept = join(bot.home.media, readdirSync(bot.home.media)[0]);
  expect(readFileSync(kept)).toEqual(photo);
  expect(statSync(kept).mtimeMs).toBeLessThan(Date.now() - 9 * DAY);
  await bot.stop();
  const later = await startBot({ MEDIA_RETENTION_DAYS: '60' }, { dir: bot.dir });
  expect(await runImport(later)).toMatchObject({ messages: 0, photos: 1 });
});

test('facts and reminders beyond the limits are accounted for, once', async () => {
  const bot = await startBot();
  const facts = [...Array.from({ length: 12 }, (_, n) => `fact ${n}`), 'long '.repeat(40).trim()];
  writeOld(bot.dir, 'memory/a.json', { chatId: CHAT, memory: facts.map((fact) => `- ${fact}\r\n`).join('') });
  const missed = [1, 2, 3, 4, 13].map((hours) => reminder(hours, CHAT, `${hours}h ago`, -hours * HOUR));
  const coming = Array.from({ length: 101 }, (_, n) => reminder(n, '123@g.us', 'soon', DAY + n));
  writeOld(bot.dir, 'scheduler.json', [...missed, ...coming, { ...missed[0], executeAt: 1_800_000_000 }]);
  const first = await runImport(bot);
  expect(first).toMatchObject({ memories: 10, notes: 3, reminders: 103, overdue: 2, remindersOverLimit: 1 });
  expect(first.text).toContain('scheduler.json: damaged entries left out: 1, starting at entry 107');
  expect(texts(bot).sort()).toEqual([facts[0], facts[1], facts[12]].map((fact) => `📝 ${fact}`));
  expect(await runImport(bot)).toMatchObject({ memories: 0, notes: 0, reminders: 0, overdue: 0 });
});

test('a name that imitates a prefix ties nobody to another number', async () => {
  const bot = await startBot();
  const mimic = { name: `x/${ANI.phone}/55@lid]: `, phone: '6289999999999', lid: '55@lid' };
  writeOld(bot.dir, 'history/a.json', historyOf('123@g.us', [said(mimic, '10.00', 'hai')]));
  await runImport(bot);
  expect(bot.sql("SELECT phone FROM people WHERE account = '55@lid'")).toEqual([{ phone: null }]);
});

test('one import runs at a time, and one that a stop cut short is finished by the next', async () => {
  const bot = await startBot();
  const history = Array.from({ length: 3000 }, (_, n) => said(ANI, '10.00', `m${n}`));
  writeOld(bot.dir, 'history/a.json', historyOf(CHAT, history));
  const cut = expect(runImport(bot)).rejects.toThrow('cut short');
  await expect(runImport(bot)).rejects.toThrow('still running');
  while (texts(bot).length === 0) await new Promise(setImmediate);
  await bot.stop();
  await cut;
  const next = await startBot({}, { dir: bot.dir });
  await runImport(next);
  expect(texts(next)).toEqual(history.map((_, n) => `m${n}`));
});
