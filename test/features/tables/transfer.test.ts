import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { named } from './service-setup.ts';
import { startTransfers } from './transfer-setup.ts';

test('a CSV as a treasurer saves it becomes a typed table', async () => {
  const { bring, contents } = await startTransfers();
  const lines = [
    ';Kas kelas, Agustus;;;;;',
    '',
    ';Nama;Iuran;Tanggal;Lunas;No HP;Berat',
    ';Ani;Rp15.000,-;17/8/2026;sudah;0812345;1,5',
    ';;;;;;',
    ';"André; S.Pd";20rb;1/9/2026;blm;;1,250',
    ';Total;35.000;;;;',
    ';Bendahara;;;;;',
  ];
  const reply = await bring('baru', Buffer.from(lines.join('\r\n'), 'latin1'));
  expect(reply).toContain('with 2 rows');
  expect(reply).toContain('row 1 "Kas kelas, Agustus", 7 "Total 35.000", 8 "Bendahara"');
  expect(await contents('baru')).toEqual([
    ['Nama:text', 'Iuran:money', 'Tanggal:date', 'Lunas:yesno', 'No HP:text', 'Berat:number'],
    ['Ani', 15000, '2026-08-17', true, '0812345', 1.5],
    ['André; S.Pd', 20000, '2026-09-01', false, undefined, 1.25],
  ]);
});

test('an existing table takes columns by name, and all of the rows or none', async () => {
  const { bring, contents, budi } = await startTransfers();
  await expect(bring('kas', 'nama,jumlah\nbudi,5000\n\nani,nanti')).rejects.toThrow(
    'Nothing was imported. Mend row 4 and send the file again. Column jumlah: "nanti" is not an amount',
  );
  expect(await contents('kas')).toHaveLength(1);
  await bring('KAS', Buffer.from('\ufeffNo\tJUMLAH\tNama\n1\t5.000\tBudi\n2\t\t\n', 'utf16le'));
  expect((await contents('kas')).slice(1).map((row) => row.slice(0, 2))).toEqual([[named(budi), 5000]]);
});

test('an export keeps text as text, and imports back the same', async () => {
  const { bring, contents, take, service, ani, budi, id, sql } = await startTransfers();
  sql("UPDATE people SET phone = '62812345678' || id");
  await service.add(ani, id, [
    { 1: named(budi), 2: -1500000, 3: '2026-02-01', 4: true, 5: '=1+1', 6: 1.234 },
    { 1: 'Pak RT', 2: 500, 3: '1899-12-31', 4: false, 5: `'@a, "b";\n<c> & _x0041_ 😀`, 6: -0.000001 },
    { 1: 'Total', 2: 999_999_999_999_999, 5: '-' },
  ]);
  const original = await contents('kas');
  const [csv, xlsx] = [await take('kas', 'csv'), await take('kas', 'xlsx')];
  expect(csv.bytes.toString()).toContain("\r\nbudi,-1500000,2026-02-01,TRUE,'=1+1,1.2340,1,ani,20");
  const sheet = strFromU8(unzipSync(xlsx.bytes)['xl/worksheets/sheet1.xml']);
  expect(sheet).toContain('<c r="C2" s="4"><v>46054</v></c>');
  expect(sheet).toContain('t="inlineStr"><is><t xml:space="preserve">=1+1</t>');
  expect(sheet + csv.bytes).not.toContain('62812345678');

  for (const { name, bytes } of [csv, xlsx]) await bring('kas', bytes, name);
  expect(await contents('kas')).toEqual([...original, ...original.slice(1), ...original.slice(1)]);
});
