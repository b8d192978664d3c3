import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Calendar } from '../../../src/features/tables/values/dates.ts';
import { Misfit } from '../../../src/features/tables/values/misfit.ts';
import { readNumber } from '../../../src/features/tables/values/numbers.ts';
import { readYesNo } from '../../../src/features/tables/values/yes-no.ts';
import { formatRow, formatValue, ValueReader } from '../../../src/features/tables/values.ts';
import { startWithTable } from './service-setup.ts';

/** Wednesday 19 August in Jakarta, and still the 18th in UTC. */
const NOW = Date.parse('2026-08-18T18:00:00Z');
const calendar = new Calendar('Asia/Jakarta', NOW);
const money = (text) => readNumber(text, 'money');
const number = (text) => readNumber(text, 'number');
const date = (text) => calendar.read(text);

/** Each key is what several texts, split by `|`, must give: a value, or a part of the reason for refusing them. */
function expectAll(read, cases) {
  for (const [wanted, texts] of Object.entries(cases)) {
    for (const text of texts.split('|')) {
      const value = read(text);
      if (wanted.startsWith('!')) expect.soft(value.reason?.en ?? `${value}`, text).toContain(wanted.slice(1));
      else expect.soft(value instanceof Misfit ? value.reason.en : `${value}`, text).toBe(wanted);
    }
  }
}

test('amounts are read exactly, or refused with the way to write them', () => {
  expectAll(money, {
    15000: '15000|15.000|15,000|15 000|Rp15.000,-|Rp. 15.000,00|IDR 15,000.00|15rb|15 ribu|15K|+15000|15.000 rupiah',
    20000: 'Rp 20rb|20k|noban',
    1500000: '1,5jt|1.5jt|1jt500|1jt500rb|1 juta 500 ribu|1.500.000|1,500,000|1500rb|1,50 jt',
    1050000: '1jt50rb|1,05jt',
    2500: '2rb500|2,5k',
    1005: '1,0050rb',
    2000000000: '2 miliar',
    5000: 'goceng',
    0: '0|-0|0,00',
    '-5000': '-5000|(5.000)|-Rp5.000|Rp -5.000|Rp (5.000)|(Rp5.000)|−5rb',
    '!1500000000 or 1500000': '1.500jt',
    '!1500000 or 1005000': '1jt5',
    '!15 or 15000': '15.00|15.0000',
    '!50 or 50000': 'gocap',
    '!billion': '2M',
    '!whole rupiah': '15,5|15.000,50|0,0005rb',
    '!at most 15 digits': '1234567890123456',
    '!not an amount': 'abc|$5|1.23.456|--5|1e5|5rb 1jt|1,5jt500|10-20|Rp|15.000.00|constructor',
  });
});

test('a number that could be thousands or decimals is refused', () => {
  expectAll(number, {
    2.5: '2,5|2.5|2.50',
    0.125: '0.125|0,125|,125',
    15000: '15.000|15,000',
    1234.567: '1234.567|1.234,567|1,234.567',
    1.234: '1.2340',
    '!1234 or 1.2340': '1.234|1,234',
    '!without a unit': '5 kg|50%',
  });
});

test("dates are read in the chat's zone", () => {
  expectAll(date, {
    '2026-08-19': 'hari ini|today|Rabu|2026-08-18T18:30:00Z',
    '2026-08-18': 'kemarin|kmrn|Yesterday|2026-08-18 23:00:00',
    '2026-08-17':
      '17/8|17-08-2026|17.8.26|17 agt 2026|tgl 17 Agustus|Senin, 17 Agustus 2026|17-Aug-26|Aug 17th, 2026|2026/08/17|' +
      'senin lalu|last monday|senin ini|2 hari lalu|kemarin lusa|17/08/2026 09.30.00',
    '2026-08-12': 'rabu lalu|seminggu yang lalu|a week ago',
    '2026-08-16': 'hari minggu lalu',
    '2026-08-21': "lusa|jum'at depan|2 hari lagi|in 2 days",
    '2026-02-01': '1/2',
    '1998-05-21': '21/5/98',
    '!not in the calendar': '31/2|29/2/2026|8/17/2026|0/1|2026-13-01',
    '!the last one or the next': 'senin',
    '!a week or a Sunday': 'minggu lalu',
    '!not a date': 'agustus|17|1.5|nanti|17 foo 2026|3 hari',
  });
  const onDay = (day) => new Calendar('UTC', Date.parse(day));
  expect([onDay('2027-01-03').read('28/12'), onDay('2026-12-29').read('2/1')]).toEqual(['2026-12-28', '2027-01-02']);
});

test('yes and no', () => {
  expectAll(readYesNo, {
    true: 'sudah|Udah|sdh bayar|LUNAS|ya|yes|TRUE|✅|✔️|👍🏽|hadir',
    false: 'belum|blm|belum lunas|nggak|ga|tidak hadir|not yet|FALSE|❌|0',
    '!not clearly': 'x|mungkin|sudah belum|setengah',
  });
});

test('what is formatted reads back the same, in both languages', () => {
  const digits = fc.oneof(
    fc.integer({ min: -2e6, max: 2e6 }),
    fc.maxSafeInteger().map((n) => n % 1e15),
  );
  const days = fc.date({ min: new Date('1000-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  const values = fc.oneof(
    digits.map((n) => ['money', money, n + 0]),
    fc.tuple(digits, fc.nat(6)).map(([n, places]) => ['number', number, Number(`${n}e-${places}`)]),
    days.map((day) => ['date', date, day.toISOString().slice(0, 10)]),
    fc.boolean().map((yes) => ['yesno', readYesNo, yes]),
  );
  fc.assert(
    fc.property(values, fc.constantFrom('id', 'en'), ([type, read, value], language) => {
      expect(read(formatValue(type, value, language))).toBe(value);
    }),
    { seed: 16, numRuns: 3000 },
  );
  expect(formatValue('money', -1500000, 'id')).toBe('-Rp1.500.000');
});

test('people, whole rows and conditions', async () => {
  const { parts, service, member, ani, budi, id } = await startWithTable();
  for (const name of ['Citra Dewi', 'Dimas Adi', 'Dimas Eka']) await member(name);
  const table = await service.open(ani, id);
  const mentions = [{ token: '@628123456789', person: budi.person }];
  const reading = { chat: ani.chat, timeZone: 'Asia/Jakarta', now: NOW };
  const reader = new ValueReader(parts, { ...reading, self: ani.person, mentions });
  const who = (text, by = reader) => by.value(table.columns[0], text);

  expect(await who('Aku')).toEqual({ id: ani.person.id, name: 'ani' });
  for (const text of ['@628123456789', 'BUDI', '@budi']) expect((await who(text)).id).toBe(budi.person.id);
  expect((await who('citra')).name).toBe('Citra Dewi');
  await expect(who('dimas')).rejects.toThrow('Column nama: "dimas" could be Dimas Adi or Dimas Eka');
  await expect(who('@628999999999')).rejects.toThrow("not one person's name");
  const visitor = new ValueReader(parts, { ...reading, isPublic: true });
  expect([await who('dimas', visitor), await who('citra', visitor)]).toEqual(['dimas', 'citra']);
  await expect(who('saya', visitor)).rejects.toThrow('Write your name');

  const cells = await reader.inOrder(table, ['Pak RT', '20rb', 'kemarin', '-', 'titip\n@628123456789', '', '']);
  const { change } = await service.add(ani, id, [cells]);
  expect(formatRow(table, change.rows[0].after).id).toBe(
    '#1 nama: Pak RT · jumlah: Rp20.000 · tanggal: 18 Agu 2026 · catatan: titip budi',
  );
  await expect(reader.inOrder(table, [...'1234567'])).rejects.toThrow('room for 6');
  await expect(reader.cells(table, { jumlah: '1', Jumlah: '2' })).rejects.toThrow('given twice');

  const count = async (...texts) =>
    (await service.rows(ani, id, { where: await reader.conditions(table, texts) })).count;
  expect(await count('jumlah >= 10rb', 'lunas=belum', 'nama=pak rt', 'catatan~TITIP', 'by=aku', 'berat=', 'id=1')).toBe(
    1,
  );
  expect([await count('tanggal=bulan ini'), await count('tanggal=juli'), await count('jumlah!=20k')]).toEqual([
    1, 0, 0,
  ]);
  await expect(count('jumlah')).rejects.toThrow('do not understand');
});
