import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { sample } from '../documents/setup.ts';
import { startTransfers } from './transfer-setup.ts';

test('what cannot be imported is refused with its cause, and makes no table', async () => {
  const { bring, service, ani } = await startTransfers();
  const cases = [
    ['nama,berat\nAni,1.250\nBudi,2', /row 2 .* could mean 1250 or 1.25/],
    ['nama,iuran\nAni,5000\nBudi,7000\nCici,nanti', /row 4 .* "nanti" is not an amount/],
    ['nama,berat\nAni,1\nBudi,1,5\nCici,2', /row 3, "5" is in a column without a name/],
    ['nama,iuran\nAni,5000\n"Budi,7000\nCici,1', /Row 3: A quotation mark/],
    ['Ani,5000\nBudi,7000', /cannot find the columns' names/],
    ['nama,iuran\n,\n', /no rows below/],
    [`n\n${'a\n'.repeat(26_000)}`, /too many rows/],
    [sample('tugas.pdf'), /no spreadsheet/],
  ];
  for (const [bytes, cause] of cases) await expect.soft(bring('baru', bytes)).rejects.toThrow(cause);
  await expect(bring('kas', 'nama,alamat\nAni,Bogor')).rejects.toThrow('alamat');
  await expect(bring('kas', 'a,b\n1,2')).rejects.toThrow("names none of the table's columns");
  expect((await service.list(ani)).map(({ name, rowCount }) => [name, rowCount])).toEqual([['kas', 0]]);
});

test('a column shows how its cells are meant, and odd headings are mended', async () => {
  const { bring, contents } = await startTransfers();
  const reply = await bring(
    'a',
    'sep=,\nid,hari,,a=b,a|b,nilai\n1,8/17/2026,x,1.250,"1,250",1\n2,1/2/2026,y,0.5,"1,000,000",2\n3,,,,,izin',
  );
  expect(reply).toContain('Column nilai is text, since row 4 holds "izin"');
  expect((await contents('a')).slice(0, 3)).toEqual([
    ['ID:number', 'hari:date', 'column 3:text', 'a b:number', 'a b 2:number', 'nilai:text'],
    [1, '2026-08-17', 'x', 1.25, 1250, '1'],
    [2, '2026-01-02', 'y', 0.5, 1000000, '2'],
  ]);
  expect(await bring('b', 'nama,tanggal\nAni,1/2/2026')).toContain('1/2 is 1 February');
  await bring('d', 'tanggal,poin,ok\n46054,46054,ｙａ');
  expect((await contents('d'))[1]).toEqual(['2026-02-01', 46054, true]);
  await bring('c', 'Nama\nAni\nBudi, S.Pd\nCici');
  expect(await contents('c')).toEqual([['Nama:text'], ['Ani'], ['Budi, S.Pd'], ['Cici']]);
});

test.for(['csv', 'xlsx'])('a table that is exported as %s makes a new one of the same types', async (format) => {
  const { bring, contents, take } = await startTransfers();
  await bring(
    'a',
    'nama;harga;lahir;ikut;berat;nim\n@ani;Rp1.250;17 Agu 1998;ya;1,234;007\n+budi;Rp20;1/2/2001;tidak;0,5;12',
  );
  const { bytes, name } = await take('a', format);
  await bring('b', bytes, name);
  expect(await contents('b')).toEqual([
    ['nama:text', 'harga:money', 'lahir:date', 'ikut:yesno', 'berat:number', 'nim:text'],
    ['@ani', 1250, '1998-08-17', true, 1.234, '007'],
    ['+budi', 20, '2001-02-01', false, 0.5, '12'],
  ]);
});

test("a workbook's cover is passed over", async () => {
  const { bring, contents, take } = await startTransfers();
  await bring('a', 'nama,poin\nAni,1');
  const parts = unzipSync((await take('a', 'xlsx')).bytes);
  const change = (part, from, to) => ({ [part]: strToU8(strFromU8(parts[part]).replace(from, to)) });
  const workbook = zipSync({
    ...parts,
    ...change('xl/workbook.xml', '<sheets>', '$&<sheet name="Sampul" r:id="cover"/>'),
    ...change('xl/_rels/workbook.xml.rels', '<Relationship ', '$&Id="cover" Type="worksheet" Target="cover.xml"/>$&'),
    'xl/cover.xml': strToU8('<worksheet><row><c t="inlineStr"><is><t>Laporan</t></is></c></row></worksheet>'),
  });
  expect(await bring('b', workbook, 'a.xlsx')).toContain('Only the sheet "a" was read');
  expect(await contents('b')).toEqual(await contents('a'));
});
