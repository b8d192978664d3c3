import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import cron from 'node-cron';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareHome } from '../../../src/base/config/home.ts';
import { sizeBelow } from '../../../src/base/store/folders.ts';
import { MIGRATIONS } from '../../../src/base/store/migrations/index.ts';
import { snapshotFolder } from '../../../src/operator/backups/catalog.ts';
import { expiredSnapshots } from '../../../src/operator/backups/rotation.ts';
import { cleanup } from '../../../src/operator/console/data.ts';
import { checkDatabase } from '../../../src/operator/doctor/database.ts';
import { damage, filesIn, query, unpacked } from '../../base/store/setup.ts';
import { tempDir, testSettings } from '../../support/basics.ts';
import { startBot } from '../../support/bot.ts';

const DAY = 86_400_000;
const MB = 1024 ** 2;

function homeAtVersion(version) {
  const home = prepareHome(tempDir());
  query(home.database, `BEGIN; ${MIGRATIONS.slice(0, version).join(';')}; PRAGMA user_version = ${version}; COMMIT`);
  return home;
}

function plantSnapshot(home, days, kind = 'nightly', bytes = 1024) {
  const folder = snapshotFolder(home, kind, Date.now() - days * DAY);
  mkdirSync(folder);
  writeFileSync(join(folder, 'haikaru.db'), 'x'.repeat(bytes));
}

test.for([
  ['by age', 'n0 n6 n8 r9', 'n8 r9'],
  ['but never the newest two', 'r20 n30 n31 n32', 'r20 n32'],
  ['one from the future stays while the others are young', 'n0 n1 n6 n-40', ''],
  ['and goes with the oldest', 'n0 n1 n8 n-40', 'n8 n-40'],
  ['typed ones do not push out the nightly', 'm0 m0 m0 m0 m0 m1 n2', 'm1'],
  ['oldest first, down to a third of the budget, sparing the way back', 'n0:40 n1:40 n2:40 r3:10', 'n2:40'],
])('rotation: %s', ([, have, gone]) => {
  const snapshots = have.split(' ').map((name) => {
    const [days, mb = 1] = name.slice(1).split(':');
    return { name, kind: { n: 'nightly', m: 'manual', r: 'replaced' }[name[0]], takenAt: -days * DAY, bytes: mb * MB };
  });
  const expired = expiredSnapshots(snapshots, testSettings({ DISK_BUDGET_MB: '300' }), 0);
  expect(expired.map(({ name }) => name).join(' ')).toBe(gone);
});

test('a migration comes after a snapshot in the old format, and not at all without one', async () => {
  const home = homeAtVersion(3);
  const version = (file) => query(file, 'FROM pragma_user_version')[0].user_version;
  writeFileSync(join(home.data, 'filler'), Buffer.alloc(MB));
  await expect(startBot({ DISK_BUDGET_MB: '1' }, { dir: home.root })).rejects.toThrow('left as it is');
  expect(version(home.database)).toBe(3);

  const { bot } = await startBot({}, { dir: home.root });
  const [snapshot] = await bot.backups.list();
  expect([snapshot.kind, version(unpacked(snapshot.folder))]).toEqual(['upgrade', 3]);
  expect(version(home.database)).toBe(MIGRATIONS.length);
});

test('a database from a newer version is refused untouched', async () => {
  const home = homeAtVersion(MIGRATIONS.length + 1);
  const before = readFileSync(home.database);
  await expect(startBot({}, { dir: home.root })).rejects.toThrow('newer AI-Haikaru');
  expect(readFileSync(home.database).equals(before)).toBe(true);
});

test('the night takes a snapshot; a newer or damaged one is refused untouched', async () => {
  const running = await startBot();
  const { backups } = running.bot;
  expect(await checkDatabase(running)()).toMatchObject({ verdict: 'warning' });
  await [...cron.getTasks().values()][0].execute();
  await vi.waitFor(() => expect(running.lines.join()).toContain('-nightly'), 20_000);
  expect(await checkDatabase(running)()).toMatchObject({ verdict: 'ok' });

  const [snapshot] = await backups.list();
  const [file, archive] = [unpacked(snapshot.folder), join(snapshot.folder, 'haikaru.db.gz')];
  const whole = readFileSync(archive);
  query(file, 'PRAGMA user_version = 999; PRAGMA wal_checkpoint(TRUNCATE)');
  writeFileSync(archive, gzipSync(readFileSync(file)));
  const before = filesIn(snapshot.folder);
  await expect(backups.prepareRestore(snapshot)).rejects.toThrow('newer AI-Haikaru');
  expect(filesIn(snapshot.folder)).toEqual(before);
  for (const bytes of [
    whole.subarray(0, -100),
    Buffer.from('text'),
    gzipSync(gunzipSync(whole).fill(0xab, 4096, 12_288)),
  ]) {
    writeFileSync(archive, bytes);
    await expect(backups.prepareRestore(snapshot)).rejects.toThrow('snapshot is damaged');
  }
  expect(readdirSync(running.home.drafts)).toEqual([]);
});

test('the doctor finds damage and names the newest snapshot', async () => {
  const home = homeAtVersion(MIGRATIONS.length);
  plantSnapshot(home, 2);
  const check = checkDatabase({ home, settings: testSettings() });
  expect((await check()).text.en).toMatch(/intact.* 48 h old. Type backup/);
  damage(home.database);
  expect(await check()).toMatchObject({ verdict: 'failed', text: { en: expect.stringContaining('Type restore 1') } });
});

test('a workspace that does not fit is left out and reported, but a large database leaves room for a small one', async () => {
  const { bot, say, sql, home } = await startBot({ DISK_BUDGET_MB: '9' });
  sql('CREATE TABLE filler AS SELECT randomblob(1500000)');
  await say('ani', '/ws new large');
  await say('ani', '/ws write a.txt\nx');
  writeFileSync(join(home.workspaces, readdirSync(home.workspaces)[0], 'large'), Buffer.alloc(MB));
  await say('budi', '/ws new small');
  await say('budi', '/ws write b.txt\nx');
  const { name, leftOut } = await bot.backups.take('manual');
  expect(leftOut).toBe(1);
  expect(Object.keys(filesIn(join(home.backups, name))).join()).toMatch(/^(?!.*a\.txt).*b\.txt/);
  expect(await sizeBelow(home.data)).toBeLessThan(9 * MB);
});

test('a full budget costs no snapshot in vain, and the way back from a restore only when nothing else helps', async () => {
  const { bot, home, lines } = await startBot({ DISK_BUDGET_MB: '30' });
  const kinds = async () => (await bot.backups.list()).map(({ kind }) => kind);
  await bot.cleanUp();
  plantSnapshot(home, 1, 'replaced', 5 * MB);
  for (const days of [2, 3]) plantSnapshot(home, days);
  writeFileSync(join(home.data, 'filler'), Buffer.alloc(31 * MB));
  await expect(bot.backups.take('manual')).rejects.toThrow('does not fit');
  expect(await kinds()).toEqual(['replaced', 'nightly', 'nightly']);

  writeFileSync(join(home.data, 'filler'), Buffer.alloc(25 * MB));
  await bot.backups.take('manual');
  expect(await kinds()).toEqual(['manual', 'nightly']);
  expect(lines.join()).toContain('can no longer be taken back');
});

test('a dry run counts what the clean-up then frees, and a mistyped one removes nothing', async () => {
  const { bot, say, sql, home } = await startBot();
  await say('ani', '/ws new old');
  await say('ani', `/ws write a.txt\n${'x'.repeat(3000)}`);
  sql('UPDATE workspaces SET deleted_at = 1');
  for (const days of [1, 2, 9]) plantSnapshot(home, days);
  writeFileSync(join(home.media, 'photo'), Buffer.alloc(4096));
  utimesSync(join(home.media, 'photo'), 1, 1);
  const report = '8 KB. Received media: 1, generated files: 0, workspaces: 1, snapshots: 1.';

  expect((await cleanup('dyr', { bot })).en).toContain('cleanup [dry]');
  expect((await cleanup('coba', { bot })).en).toBe(`Nothing was removed. Clean-up would free ${report}`);
  expect((await cleanup('', { bot })).en).toBe(`Clean-up freed ${report}`);
  expect([readdirSync(home.media), readdirSync(home.workspaces)]).toEqual([[], []]);
  expect(readdirSync(home.backups)).toHaveLength(2);
});

test('a database of over half the budget gets snapshot after snapshot, even beside a plain one', async () => {
  const { bot, sql, home } = await startBot({ DISK_BUDGET_MB: '20' });
  sql('CREATE TABLE filler (text)');
  for (let row = 0; row < 12; row++)
    sql(
      'INSERT INTO filler VALUES (?)',
      randomBytes(MB / 4)
        .toString('hex')
        .padEnd(MB),
    );
  sql('PRAGMA wal_checkpoint(TRUNCATE)');
  plantSnapshot(home, 0.5, 'nightly', 7 * MB);
  for (let night = 0; night < 3; night++) {
    const { name } = await bot.backups.take('nightly');
    expect(await sizeBelow(home.data)).toBeLessThan(20 * MB);
    expect(query(unpacked(join(home.backups, name)), 'SELECT count(*) AS n FROM filler')).toEqual([{ n: 12 }]);
  }
});

test('a snapshot is one whole moment of a database that is being written and checkpointed', async () => {
  const { bot, sql, home } = await startBot();
  sql('CREATE TABLE filler (round, bytes)');
  for (let row = 0; row < 40; row++) sql('INSERT INTO filler VALUES (0, randomblob(100000))');
  const writing = setInterval(() => {
    sql('UPDATE filler SET round = round + 1');
    sql('PRAGMA wal_checkpoint(TRUNCATE)');
  }, 20);
  const { name } = await bot.backups.take('manual').finally(() => clearInterval(writing));
  const copy = unpacked(join(home.backups, name));
  expect(query(copy, 'FROM pragma_integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(query(copy, 'SELECT count(*) AS n FROM filler GROUP BY round')).toEqual([{ n: 40 }]);
});

test('when photos fill the budget, the oldest give way to the workspaces, and earlier snapshots stay', async () => {
  const { bot, say, home } = await startBot({ DISK_BUDGET_MB: '30' });
  await say('ani', '/ws new kas');
  await say('ani', '/ws write a.txt\nx');
  writeFileSync(join(home.workspaces, readdirSync(home.workspaces)[0], 'large'), Buffer.alloc(2 * MB));
  for (const days of [1, 2]) plantSnapshot(home, days);
  for (let photo = 0; (await sizeBelow(home.data)) < 30 * MB; photo++) {
    const [path, time] = [join(home.media, `${photo}`), new Date(Date.now() - DAY + photo * 1000)];
    writeFileSync(path, Buffer.alloc(MB / 2));
    utimesSync(path, time, time);
  }
  expect(await bot.backups.take('manual')).toMatchObject({ leftOut: 0 });
  expect(await bot.backups.list()).toHaveLength(3);
  expect(readdirSync(home.media)).not.toContain('0');
  expect(readdirSync(home.media)).toContain('20');
  expect(await sizeBelow(home.data)).toBeLessThanOrEqual(30 * MB);

  await bot.backups.prepareRestore((await bot.backups.list())[0]);
  expect(await sizeBelow(home.data)).toBeLessThanOrEqual(30 * MB);
});

test('a clock that is 40 days ahead for a moment costs nothing, and one that stays there is believed', async () => {
  const start = Date.now();
  vi.useFakeTimers({ toFake: ['Date'], now: start, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const { bot, home, lines } = await startBot();
  await bot.cleanUp();
  for (const days of [2, 3, 4]) plantSnapshot(home, days);
  writeFileSync(join(home.media, 'photo'), 'x');
  const names = async () => (await bot.backups.list()).map(({ name }) => name);
  const earlier = await names();

  vi.setSystemTime(start + 40 * DAY);
  await bot.cleanUp();
  const ahead = await bot.backups.take('nightly');
  expect(lines.join()).toContain('clock is more than two days from');
  vi.setSystemTime(start + 60_000);
  expect(await checkDatabase({ home, settings: bot.settings })()).toMatchObject({ verdict: 'warning' });
  const { name } = await bot.backups.take('manual');
  await bot.cleanUp();
  expect(await names()).toEqual([name, ...earlier, ahead.name]);

  vi.setSystemTime(start + 41 * DAY);
  expect((await bot.cleanUp()).media.count).toBe(0);
  vi.setSystemTime(start + 42 * DAY);
  expect(await bot.cleanUp()).toMatchObject({ media: { count: 1 }, snapshots: { count: 3 } });
});

test('snapshots from the future neither stand in for the one of a start nor push it out', async () => {
  const first = await startBot();
  await first.say('ani', '/ping');
  await first.stop();
  for (const days of [40, 41, 42, 43, 44]) plantSnapshot(first.home, -days, 'manual');
  const { bot, lines } = await startBot({}, { dir: first.dir });
  await vi.waitFor(() => expect(lines.join()).toContain('-nightly'), 20_000);
  const { name } = await bot.backups.take('manual');
  expect((await bot.backups.list())[0].name).toBe(name);
});
