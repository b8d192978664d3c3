import { expect, test } from 'vitest';
import { readPeriod } from '../../../src/chat/wording/periods.ts';

/** A Wednesday, and still Tuesday in UTC. */
const NOW = Date.parse('2026-12-30T06:30+07:00');
const local = (text) => Date.parse(`${text.includes('T') ? text : `${text}T00:00`}+07:00`);

test.each([
  ['hari ini|Today|  HARI   ini? ', '2026-12-30', '2026-12-31'],
  ['kemarin|yesterday|Selasa|1 hari yang lalu|29/12|29-12-2026', '2026-12-29', '2026-12-30'],
  ['sejak kemarin|since yesterday|dari kemaren|kemarin sampai sekarang', '2026-12-29', '2026-12-31'],
  ['minggu lalu|last week|pekan kemarin', '2026-12-21', '2026-12-28'],
  ['hari Minggu lalu|Sunday|3 days ago', '2026-12-27', '2026-12-28'],
  ['Rabu lalu|last Wednesday', '2026-12-23', '2026-12-24'],
  ['sejak Senin|since Monday', '2026-12-28', '2026-12-31'],
  ['bulan ini|this month|Desember', '2026-12-01', '2027-01-01'],
  ['bulan lalu|last month|November|in November 2026|2026-11|2026-11-01..2026-11-30', '2026-11-01', '2026-12-01'],
  ['3 jam terakhir|the last 3 hours|3h|sejak 3 jam lalu', '2026-12-30T03:30', '2026-12-31'],
  ['7 hari terakhir|seminggu terakhir|past week', '2026-12-23T06:30', '2026-12-31'],
  ['tadi malam|last night', '2026-12-29T18:00', '2026-12-30T06:00'],
  ['31 Desember|Dec 31, 2025|2025-12-31', '2025-12-31', '2026-01-01'],
  ['1-15 November|dari 1 sampai 15 Nov|2026-11-01 to 2026-11-15|2026-11-01/2026-11-15', '2026-11-01', '2026-11-16'],
  ['Oktober-November 2025|between October and November 2025', '2025-10-01', '2025-12-01'],
  ['tahun lalu|tahun 2025', '2025-01-01', '2026-01-01'],
  ['sebelum November', '1970-01-01T07:00', '2026-11-01'],
])('%s', async (texts, from, to) => {
  for (const text of texts.split('|')) {
    expect.soft(await readPeriod(text, 'Asia/Jakarta', NOW), text).toEqual({ from: local(from), to: local(to) });
  }
});

test('what is not wholly understood is no period', async () => {
  const texts = '|500|2000|besok|kemarin dong|sejak|2026-02-30|2026-13|0/0|2026-11-05..2026-11-01|sejak 2027-03';
  for (const text of texts.split('|')) expect.soft(await readPeriod(text, 'Asia/Jakarta', NOW), text).toBeUndefined();
});

test('a day is as long as the clock makes it', async () => {
  const { from, to } = await readPeriod('2026-10-25', 'Europe/Berlin', NOW);
  expect((to - from) / 3_600_000).toBe(25);
});
