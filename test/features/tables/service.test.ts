import { expect, test, vi } from 'vitest';
import { MAX_CHANGES, MAX_ROWS, MAX_TABLES } from '../../../src/features/tables/limits.ts';
import { RowStore } from '../../../src/features/tables/rows.ts';
import {
  BERAT,
  CATATAN,
  JUMLAH,
  KELAS,
  LUNAS,
  manyRows,
  NAMA,
  named,
  startWithTable,
  TANGGAL,
} from './service-setup.ts';

test('rights follow the modes, and are asked anew at each use', async () => {
  const { service, parts, member, ani, budi, id, pay, amounts } = await startWithTable();
  await pay(ani, 1);
  await pay(budi, 2);
  await expect(service.update(budi, id, 1, { [JUMLAH]: 9 })).rejects.toThrow('Someone else added row 1');
  await expect(service.remove(budi, id, [2, 1])).rejects.toThrow('Someone else added row 1');
  await expect(service.undo(budi, id, 1)).rejects.toThrow('Only the keepers');
  await expect(service.configure(budi, id, { add: 'anyone' })).rejects.toThrow('Only the keepers');
  await service.update(budi, id, 2, { [JUMLAH]: 3 });

  await service.configure(ani, id, { read: 'keepers' });
  expect(await amounts(budi)).toEqual({ 2: 3 });
  expect((await service.history(budi, id)).map(({ number }) => number)).toEqual([3, 2]);
  await expect(service.totals(budi, id, { columns: [JUMLAH] })).rejects.toThrow('may not read');
  await service.configure(ani, id, { add: 'keepers' });
  await expect(amounts(budi)).rejects.toThrow('may not read');
  await expect(service.remove(budi, id, [2])).rejects.toThrow('may not add');

  await member('budi', { ...KELAS, admin: true });
  expect(await amounts(budi)).toEqual({ 1: 1, 2: 3 });
  await member('budi');
  await expect(amounts(budi)).rejects.toThrow('may not read');
  await service.setKeeper(ani, id, budi.person, true);
  await pay(budi, 4);
  parts.events.emit('left', budi.chat, budi.person);
  expect(await service.keepers(ani, id)).toEqual([named(ani)]);

  for (const place of [{ group: 'lain', admin: true }, {}]) {
    const elsewhere = await member('ani', place);
    expect(await service.list(elsewhere)).toEqual([]);
    await expect(amounts(elsewhere)).rejects.toThrow('no such table');
  }
  const roleIn = vi.spyOn(parts.playground, 'roleIn').mockResolvedValue('unknown');
  await expect(amounts(ani)).rejects.toThrow("can't check your role");
  roleIn.mockResolvedValue('outsider');
  await expect(amounts(ani)).rejects.toThrow('for members');
});

test('a page reaches a table only while it is published or attached, with the rights of its visitor', async () => {
  const { service, parts, say, ani, budi, id, siteId, pay, amounts } = await startWithTable();
  const [anonymous, phone, another] = [undefined, 'a', 'b'].map((key) => ({ kind: 'visitor', siteId, key }));
  const signedIn = ({ person }) => ({ kind: 'signed-in', siteId, person });
  await expect(amounts(anonymous)).rejects.toThrow('no such table');
  await service.configure(ani, id, { published: true, notify: true });
  await expect(pay(anonymous, 1)).rejects.toThrow('may not add');
  await pay(signedIn(budi), 1);
  parts.rules.setBlocked(budi.person, true);
  await expect(pay(signedIn(budi), 1)).rejects.toThrow('may not add');
  await expect(service.delete(signedIn(ani), id)).rejects.toThrow('only from the chat');

  await service.configure(ani, id, { add: 'anyone' });
  await pay(anonymous, 2);
  await pay(phone, 3);
  await expect(service.remove(anonymous, id, [2])).rejects.toThrow('Someone else');
  await expect(service.remove(another, id, [3])).rejects.toThrow('Someone else');
  await service.remove(phone, id, [3]);
  expect(await service.news(id)).toMatchObject({ count: 2, rows: [{ by: named(budi) }, { by: 'visitor' }] });
  await service.configure(ani, id, { onePerPerson: true, read: 'keepers' });
  expect(await service.news(id)).toMatchObject({ count: 2, rows: [] });
  await expect(pay(anonymous, 4)).rejects.toThrow('cannot tell who you are');
  const votes = await Promise.allSettled([pay(phone, 4), pay(phone, 5)]);
  expect(votes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);

  await service.configure(ani, id, { read: 'anyone' });
  await say('ani', '/ws new situs', KELAS);
  await say('ani', '/ws write index.html\nhalo', KELAS);
  const onSite = { kind: 'visitor', siteId: /\/site\/(\w+)/.exec(await say('ani', '/ws publish', KELAS))[1] };
  expect(await service.list(onSite)).toEqual([]);
  await service.attach(ani, id, onSite.siteId, true);
  expect(await amounts(onSite)).toEqual({ 1: 1, 2: 2, 4: 4 });
  service.setTakenDown(id, true);
  for (const user of [onSite, anonymous]) expect(await service.list(user)).toEqual([]);
  await expect(service.configure(ani, id, { published: true })).rejects.toThrow('taken');
  service.setTakenDown(id, false);
  expect(await service.list(onSite)).toHaveLength(1);
  await say('ani', '/ws unpublish', KELAS);
  expect(await service.list(onSite)).toEqual([]);
});

test('every change can be undone, and a row keeps its number and author', async () => {
  const { service, ani, budi, id, pay, amounts } = await startWithTable();
  await pay(budi, 1);
  await service.update(ani, id, 1, { [JUMLAH]: 2, [CATATAN]: 'ralat' });
  await expect(service.undo(budi, id)).rejects.toThrow('changed again since');
  await service.renameColumn(ani, id, JUMLAH, 'iuran');
  await service.removeColumn(ani, id, CATATAN);
  await service.update(ani, id, 1, { [JUMLAH]: 3 });
  expect((await service.rows(ani, id)).rows[0].cells).toEqual({ [JUMLAH]: 3 });
  await service.undo(ani, id, 4);
  expect((await service.rows(ani, id)).rows[0].cells).toEqual({ [JUMLAH]: 3, [CATATAN]: 'ralat' });

  await service.remove(ani, id, [1]);
  await service.add(ani, id, manyRows(250));
  expect((await service.undo(ani, id)).table.rowCount).toBe(0);
  const back = await service.undo(ani, id);
  expect(back.change.rows).toMatchObject([{ before: undefined, after: { number: 1, by: named(budi) } }]);
  await expect(service.undo(ani, id, back.change.undoes)).rejects.toThrow('undone already');
  await pay(ani, 7);
  expect(await amounts()).toEqual({ 1: 3, 252: 7 });
  expect((await service.history(budi, id, { offset: 9 }))[0]).toMatchObject({
    kind: 'update',
    by: named(ani),
    rows: [{ before: { cells: { [JUMLAH]: 1 } }, after: { cells: { [JUMLAH]: 2 } } }],
  });

  for (let left = 5; left > 0; left--) await service.undo(ani, id);
  expect(await service.open(ani, 'KAS')).toMatchObject({ rowCount: 0, bytes: 0, columns: { 1: { name: 'jumlah' } } });
  await expect(service.undo(ani, id)).rejects.toThrow('no change');
});

test('a write happens once and whole, or not at all', async () => {
  const { service, parts, sql, ani, budi, id, pay, amounts } = await startWithTable();
  const heard = [];
  service.onChange((_table, change) => heard.push(change.number));
  const twice = await Promise.all([pay(ani, 1, { key: 'k' }), pay(ani, 1, { key: 'k' })]);
  expect(twice.map(({ isRepeat, change }) => [isRepeat, change.number])).toEqual([
    [false, 1],
    [true, 1],
  ]);
  await pay(budi, 1, { key: 'k' });
  await pay(ani, 2, { key: 'k' });
  expect(heard).toEqual([1, 2, 3]);

  const misfits = [
    { [JUMLAH]: 1.5 },
    { [JUMLAH]: '1' },
    { [BERAT]: 0.1 + 0.2 },
    { [BERAT]: Number.NaN },
    { [TANGGAL]: '2026-02-30' },
    { [LUNAS]: 'ya' },
    { [NAMA]: { id: 999, name: 'x' } },
    { [CATATAN]: 'x'.repeat(1001) },
  ];
  for (const cells of misfits) await expect(service.add(ani, id, [cells])).rejects.toThrow('Nothing was stored');
  await expect(service.add(ani, id, [...manyRows(250), {}])).rejects.toThrow('empty');
  await expect(service.add(ani, id, manyRows(MAX_ROWS))).rejects.toThrow('25,000 rows');
  expect(sql('SELECT count(*) AS rows FROM table_rows')).toEqual([{ rows: 3 }]);

  // As a kill in the middle of a change leaves it.
  const [rows, table] = [new RowStore(parts.db), await service.open(ani, id)];
  const before = rows.get(table, 1);
  rows.stage(table, { number: 1, before });
  rows.stage(table, { number: 4, after: { ...before, number: 4 } });
  expect(await amounts()).toEqual({ 1: 1, 2: 1, 3: 2 });
  await pay(ani, 5);
  expect(await amounts()).toEqual({ 1: 1, 2: 1, 3: 2, 4: 5 });

  vi.spyOn(parts.diskBudget, 'tryTake').mockImplementation(async (bytes) => bytes <= 0);
  await expect(pay(ani, 6)).rejects.toThrow();
  await service.remove(ani, id, [4]);
  expect(await amounts()).toEqual({ 1: 1, 2: 1, 3: 2 });
});

test('queries are exact, and see one version of the table', async () => {
  const { service, member, ani, budi, id } = await startWithTable({ BOT_TIMEZONE: 'Asia/Jakarta' });
  await member('citra');
  const row = (user, jumlah, tanggal, more = {}) => ({
    [NAMA]: named(user),
    [JUMLAH]: jumlah,
    [TANGGAL]: tanggal,
    [BERAT]: 0.1,
    ...more,
  });
  await service.add(ani, id, [
    row(ani, 15_000, '2026-10-31', { [LUNAS]: true, [CATATAN]: 'Kas  Oktober' }),
    row(budi, -5_000, '2026-11-01', { [CATATAN]: 'kas oktober' }),
    row(budi, 30_000, '2026-11-30'),
  ]);
  const period = { from: Date.parse('2026-11-01T00:00+07:00'), to: Date.parse('2026-12-01T00:00+07:00') };
  const numbers = async (query) => (await service.rows(ani, id, query)).rows.map(({ number }) => number);
  const where = (field, is, value) => numbers({ where: [{ field, is, value }] });
  expect(await numbers({ period })).toEqual([2, 3]);
  expect(await numbers({ search: 'OKTOBER 15.000' })).toEqual([1]);
  expect(await numbers({ sort: { field: JUMLAH, descending: true }, offset: 1 })).toEqual([1, 2]);
  expect(await numbers({ sort: { field: 'number', descending: true }, limit: 2 })).toEqual([3, 2]);
  expect(await where(LUNAS, '=', false)).toEqual([2, 3]);
  expect(await where(CATATAN, '=', 'kas oktober')).toEqual([1, 2]);
  expect(await where(CATATAN, '=', null)).toEqual([3]);
  expect(await where(JUMLAH, '<=', 15_000)).toEqual([1, 2]);
  expect(await where(NAMA, '!=', named(budi))).toEqual([1]);

  expect(await service.totals(ani, id, { columns: [JUMLAH, BERAT], groupBy: NAMA })).toEqual({
    count: 3,
    sums: ['40000', '0.3'],
    groupCount: 2,
    groups: [
      { key: named(budi), count: 2, sums: ['25000', '0.2'] },
      { key: named(ani), count: 1, sums: ['15000', '0.1'] },
    ],
  });
  const months = await service.totals(ani, id, { columns: [], groupBy: TANGGAL, per: 'month' });
  expect(months.groups.map(({ key, count }) => `${key} ${count}`)).toEqual(['2026-10 1', '2026-11 2']);
  await expect(service.totals(ani, id, { columns: [CATATAN] })).rejects.toThrow('cannot be added up');

  const missing = async (table, query = {}) =>
    (await service.missing(ani, table, query)).people.map(({ name }) => name);
  expect(await missing(id, { period })).toEqual(['ani', 'citra']);
  expect(await missing(id, { by: 'by' })).toEqual(['budi', 'citra']);
  const typed = await service.create(ani, 'hadir', [{ name: 'Nama', type: 'text' }]);
  await service.add(ani, typed.id, [{ 1: 'nasi goreng' }]);
  expect(await missing(typed.id)).toEqual(['budi', 'citra']);
  await service.add(ani, typed.id, [{ 1: ' CITRA' }]);
  expect(await missing(typed.id)).toEqual(['ani', 'budi']);

  await service.add(ani, id, Array(301).fill({ [JUMLAH]: 999_999_999_999_999, [BERAT]: -0.000001 }));
  const huge = await service.totals(ani, id, { columns: [JUMLAH, BERAT] });
  expect(huge.sums).toEqual(['301000000000039699', '0.299699']);
  let seen = 0;
  for await (const rows of service.scan(ani, id)) {
    if (seen === 0) await service.undo(ani, id);
    seen += rows.length;
  }
  expect(seen).toBe(304);
});

test('names, limits, and what becomes of a deleted table and of old history', async () => {
  const { service, bot, sql, ani, budi, id, pay, amounts } = await startWithTable();
  const create = (name, ...columns) =>
    service.create(
      ani,
      name,
      columns.map((name) => ({ name, type: 'text' })),
    );
  await expect(create('KAS', 'a')).rejects.toThrow('already is a table');
  await expect(create('a b', 'a')).rejects.toThrow('one word');
  await expect(create('x', 'no hp', 'No_HP')).rejects.toThrow('already is a column');
  await expect(create('x', ...Array.from({ length: 31 }, (_, index) => `k${index}`))).rejects.toThrow('1 to 30');

  await pay(ani, 1);
  await service.update(ani, id, 1, { [JUMLAH]: 2 });
  sql('UPDATE table_changes SET at = 1');
  sql('UPDATE data_tables SET version = version + ?', MAX_CHANGES);
  await pay(ani, 3);
  expect(await service.history(ani, id)).toHaveLength(1);
  expect(sql('SELECT count(*) AS rows FROM table_rows')).toEqual([{ rows: 2 }]);

  await service.configure(ani, id, { published: true });
  await service.delete(ani, id);
  await expect(amounts()).rejects.toThrow('no such table');
  await expect(service.restore(budi, 'kas')).rejects.toThrow('Only the keepers');
  await service.purge(Date.now() + 6 * 86_400_000);
  expect((await service.restore(ani, 'kas')).published).toBe(false);
  expect(await amounts()).toEqual({ 1: 2, 2: 3 });

  for (let count = 1; count < MAX_TABLES; count++) await create(`t${count}`, 'a');
  await expect(create('more', 'a')).rejects.toThrow('50 tables');
  await service.delete(ani, id);
  sql('UPDATE data_tables SET deleted_at = 1 WHERE deleted_at');
  await bot.cleanUp();
  await expect(service.restore(ani, 'kas')).rejects.toThrow('No deleted table');
  expect(sql('SELECT 1 FROM table_rows UNION SELECT 1 FROM table_people')).toEqual([]);
});

test('rows follow a merged person, and /forget me takes their authorship but names no table of another chat', async () => {
  const { service, parts, say, member, ani, budi, id, pay } = await startWithTable();
  const twin = await member('kembar');
  await service.add(twin, id, [{ [NAMA]: named(twin) }]);
  await service.add(ani, id, [{ [NAMA]: named(budi) }]);
  await pay(ani, 1);
  await pay(budi, 2);
  parts.people.resolve('playground', { addresses: ['budi', 'kembar'] });
  const own = async () => (await service.rows(budi, id)).rows.filter(({ isOwn }) => isOwn).map(({ number }) => number);
  expect(await own()).toEqual([1, 4]);
  const where = [{ field: NAMA, is: '=', value: named(budi) }];
  expect((await service.rows(ani, id, { where })).count).toBe(2);

  const elsewhere = await member('budi', { group: 'lain' });
  const secret = await service.create(elsewhere, 'rahasia', [{ name: 'a', type: 'text' }]);
  await service.add(elsewhere, secret.id, [{ 1: 'x' }]);
  const reply = await say('budi', '/forget me', KELAS);
  expect(reply).toContain('"kas" keeps 3 rows that you added or that name you: #1, #2, #4.');
  expect(reply).toContain('other chats keep 1 row');
  expect(reply).not.toContain('rahasia');
  expect(await own()).toEqual([]);
  expect((await service.history(ani, id)).map(({ by }) => by.name ?? by)).toEqual([
    'forgotten',
    'ani',
    'ani',
    'forgotten',
  ]);
  expect(await say('ani', '/forget me')).toContain('"kas" keeps 2 rows that you added or that name you: #2, #3.');
});
