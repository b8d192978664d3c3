import { expect, test } from 'vitest';
import { MAX_STREAMS } from '../../../../src/features/tables/api/streams.ts';
import { startSite, visitorAt } from './setup.ts';

test('a page reads and writes with the rights of its visitor, and reaches only attached tables', async () => {
  const { site, configure, stored, publish, say } = await startSite();
  const [siti, budi] = [await visitorAt(site), await visitorAt(site)];
  const given = { nama: "O'Brien", jumlah: 'Rp 20rb', tanggal: '17/8/2026', lunas: 'on', id: 9, by: 'Ani' };
  const row = await siti.add(given, 'once');
  expect(row).toMatchObject({ id: 1, nama: "O'Brien", jumlah: 20_000, tanggal: '2026-08-17', lunas: true });
  expect([row.by, Date.parse(row.at) > 0]).toEqual([expect.not.stringContaining('Ani'), true]);
  expect([await siti.add(given, 'once'), await budi.list()]).toEqual([row, [row]]);

  expect(await budi.write({ verb: 'remove', id: 1 })).toMatch(/^403 Someone else added row 1/);
  const marked = await siti.write({
    verb: 'update',
    id: 1,
    values: { nama: '<b>x</b>', jumlah: 15_000, lunas: false },
  });
  await siti.write({ verb: 'update', id: 1, values: marked });
  expect(await stored()).toEqual([{ 1: '<b>x</b>', 2: 15_000, 3: '2026-08-17', 4: false }]);
  expect(await siti.add({ jumlah: 'banyak' })).toMatch(/^422 .*jumlah/);
  expect(await siti.add({ umur: 3 })).toMatch(/^422 .*no column/);
  expect(await siti.add({ nama: 'x'.repeat(70_000) })).toMatch(/^413/);

  await configure({ read: 'members', onePerPerson: true });
  expect(await siti.add({ nama: 'Lagi' })).toMatch(/one row from each person/);
  await budi.add({ nama: 'Budi' });
  expect(await budi.list()).toMatchObject([{ id: 2, jumlah: null, tanggal: '', lunas: false }]);
  await configure({ add: 'members' });
  await say('Ani', '/language id', { group: 'Kelas', admin: true });
  expect(await budi.add({ nama: 'Budi' })).toMatch(/^403 .*masuk dulu/);
  expect((await budi.api('tables/kas')).status).toBe(403);

  await configure({ read: 'anyone', add: 'anyone', onePerPerson: false });
  const elsewhere = await visitorAt(await publish('lain', '<p>Lain</p>'));
  expect(await elsewhere.add({ nama: 'x' })).toMatch(/^422 .*kas.*sambung/);
  expect((await elsewhere.api('tables/kas')).status).toBe(422);
});

test('a stream has every row, then each change, and ends with the right to read', async () => {
  const { site, add, ani, configure, id, service, tell } = await startSite();
  await add(...Array.from({ length: 150 }, (_, n) => ({ 1: `Teman ${n}` })));
  const siti = await visitorAt(site);
  const next = await siti.watch();
  const [first, second] = [await next(), await next()];
  expect([first.reset, first.more, second.more, first.rows.length + second.rows.length]).toEqual([
    true,
    true,
    false,
    150,
  ]);

  await siti.add({ nama: 'Siti' });
  expect(await next()).toMatchObject({ rows: [{ values: { id: 151 }, mine: true }], removed: [] });
  await tell('/table rm kas 3');
  expect(await next()).toEqual({ table: 'kas', rows: [], removed: [3] });
  await configure({ read: 'keepers' });
  expect(await next()).toMatchObject({ reset: true, rows: [{ values: { nama: 'Siti' } }] });
  await add({ 1: 'Rahasia' });
  await configure({ add: 'keepers' });
  expect(await next()).toMatchObject({ error: { code: 'denied' } });
  await tell('/table detach kas');
  expect([(await next()).error.code, await next()]).toEqual(['refused', undefined]);

  await service.delete(ani, id);
  await tell('/table new kas nama');
  await tell('/table attach kas');
  const again = await siti.watch();
  expect(await again()).toMatchObject({ rows: [] });
  await tell('/ws unpublish');
  let last = await again();
  if (last?.error) last = await again();
  expect([last, (await siti.api('tables/_watch?table=kas')).status]).toEqual([undefined, 404]);
});

test('one visitor cannot take all streams, and a closed stream gives its place back', async () => {
  const { site } = await startSite();
  const [siti, budi] = [await visitorAt(site), await visitorAt(site)];
  const open = ({ api }) => api('tables/_watch?table=kas');
  const streams = await Promise.all(Array.from({ length: MAX_STREAMS.visitor }, () => open(siti)));
  const [refused, other] = [await open(siti), await open(budi)];
  expect([refused.status, (await refused.json()).error.message, other.status]).toEqual([
    429,
    expect.stringContaining('Too many pages'),
    200,
  ]);
  await streams[0].body.cancel();
  await expect.poll(async () => (await open(siti)).status, { timeout: 10_000 }).toBe(200);
});

test('a plain form gets a readable answer, and cannot lead off the site', async () => {
  const { site, stored } = await startSite();
  const post = (body, redirect = 'follow') =>
    fetch(`${site}_haikaru/tables/kas`, { method: 'POST', body, redirect, headers: { Accept: 'text/html' } });
  const saved = await post(new URLSearchParams('Nama=Siti&jumlah=20rb&lunas=on&submit=Kirim'));
  expect([saved.redirected, await saved.text()]).toEqual([true, expect.stringContaining('Saved.')]);
  const refused = await post(new URLSearchParams({ jumlah: '<b>' }));
  expect([refused.status, await refused.text()]).toEqual([422, expect.stringMatching(/Not saved.*jumlah.*&lt;b&gt;/s)]);

  const boxes = new FormData();
  for (const name of ['A', 'B']) boxes.append('nama[]', name);
  await post(boxes);
  expect(await stored()).toEqual([{ 1: 'Siti', 2: 20_000, 4: true }, { 1: 'A, B' }]);
  const leadsTo = async (_next) =>
    (await post(new URLSearchParams({ nama: 'x', _next }), 'manual')).headers.get('location');
  expect(await leadsTo('thanks.html')).toBe('../../thanks.html');
  for (const away of ['//a.test/', 'https://a.test/', '../other/', '\\\\a.test'])
    expect(await leadsTo(away)).toBe('./kas?saved');
});
