import { expect, test, vi } from 'vitest';
import { tablesFeature, userOf } from '../../../src/features/tables/index.ts';
import { startBot } from '../../support/bot.ts';
import { stopClockAt } from '../../support/clock.ts';
import { toolCalls, toolResults } from '../../support/gateway.ts';

const KELAS = { group: 'kelas' };
const OVERHEARD = { ...KELAS, addressed: false };

/** Ani keeps a fund, and is no admin. */
async function startFund(members) {
  stopClockAt('2027-01-20T15:00+07:00');
  const started = await startBot({ BOT_TIMEZONE: 'Asia/Jakarta' });
  const { bot, say, sql } = started;
  for (const name of members) await say(name, 'halo', OVERHEARD);
  const { people, chats, outbox } = bot.parts;
  const chat = chats.get(sql('SELECT id FROM chats')[0].id);
  const personOf = (name) => people.get(sql('SELECT id FROM people WHERE name = ?', name)[0].id);
  const ani = userOf({ chat, person: personOf('ani') });
  const service = bot.parts.use(tablesFeature);
  const { id } = await service.create(ani, 'kas', [
    { name: 'nama', type: 'person' },
    { name: 'sudah bayar', type: 'yesno' },
    { name: 'jumlah', type: 'money' },
  ]);
  const pay = (name, paid = true) => service.add(ani, id, [{ 1: { id: personOf(name).id, name }, 2: paid, 3: 1500 }]);
  const sent = vi.spyOn(outbox, 'addText');
  /** The messages of the reminders, once all have fired. */
  async function fire() {
    sent.mockClear();
    sql('UPDATE reminders SET due_at = ?', Date.now());
    const due = () => sql('SELECT 1 FROM reminders WHERE due_at <= ?', Date.now());
    await vi.waitUntil(() => due().length === 0, { timeout: 20_000 });
    await outbox.flush(chat.id);
    await say('ani', 'hm', OVERHEARD);
    return sent.mock.calls.map(([, { text, mentions }]) => ({
      text,
      tagged: mentions.map(({ person }) => person.name),
    }));
  }
  return { ...started, service, ani, id, pay, fire };
}

test('it tags whoever has no such row when it fires, and ends with its table', async () => {
  const { say, sql, gateway, service, ani, id, pay, fire } = await startFund(['ani', 'budi', 'eka']);
  await pay('ani');
  await pay('budi', false);
  expect(await say('ani', '/ingetin bayar kas tiap Senin jam 7 | tabel KAS bulan ini sudah bayar=ya', KELAS)).toMatch(
    /every Monday — bayar kas — tags whoever has no row in kas \(bulan ini sudah bayar=ya\)\nRight now that is 2 of 3/,
  );
  await pay('eka');
  await service.renameColumn(ani, id, 2, 'lunas');
  expect(await fire()).toEqual([
    {
      text: '⏰ Reminder from ani: bayar kas\n\nNo row in kas (bulan ini sudah bayar=ya) yet, 1 of 3 members:\n@budi',
      tagged: ['budi'],
    },
  ]);
  await pay('budi');
  expect(await fire()).toEqual([{ text: expect.stringContaining('Everyone has a row in kas'), tagged: [] }]);

  vi.setSystemTime('2027-02-01T00:30+07:00');
  expect((await fire())[0].tagged).toEqual(['ani', 'budi', 'eka']);
  await service.delete(ani, id);
  expect((await fire())[0].text).toContain('This reminder has ended. The table kas has been deleted.');
  expect(sql('SELECT * FROM reminders')).toEqual([]);
  expect(gateway.requests).toEqual([]);
});

test('what cannot work is refused, and a lost right or column ends it', async () => {
  const { say, sql, gateway, service, ani, id, fire } = await startFund(['ani', 'budi']);
  const remind = (table, from = 'budi', where = KELAS) => say(from, `/remind every day 07:00 | table ${table}`, where);
  expect(await remind('')).toContain('Which table?');
  expect(await remind('arisan')).toContain('no table "arisan"');
  expect(await remind('kas whenever')).toContain('whenever');
  expect(await remind('kas by jumlah')).toContain('jumlah');
  expect(await remind('kas by waktu')).toContain('name the column');
  expect(await remind('kas, warna=merah')).toContain('warna');
  expect(await remind('kas, jumlah>=banyak')).toContain('banyak');
  expect(await remind('kas', 'budi', {})).toContain('only in a group');
  expect(await say('budi', '/remind ai every day 07:00 tagih | table kas', KELAS)).toContain('needs no AI');
  expect(sql('SELECT * FROM reminders')).toEqual([]);

  gateway.script(toolCalls(['reminder', { action: 'add', when: 'every monday 07:00', table: 'kas' }]), 'Siap!');
  await say('budi', 'tiap Senin jam 7 tag yang belum bayar', KELAS);
  expect(toolResults(gateway.requests[1])[0]).toContain('2 of 2 members');
  expect(await remind('kas,jumlah>=1,5rb, this week by author', 'ani')).toContain('2 of 2 members');
  expect(JSON.parse(sql('SELECT roll_call FROM reminders WHERE id = 2')[0].roll_call)).toMatchObject({
    period: 'this week',
    by: 'by',
    where: [{ columnId: 3, text: '>=1,5rb' }],
  });
  await service.configure(ani, id, { read: 'keepers' });
  await service.removeColumn(ani, id, 3);
  expect(await remind('kas')).toContain('may not read');
  expect((await fire()).map(({ text }) => text).sort()).toEqual([
    '⏰ Reminder from ani\n\nThis reminder has ended. Its condition no longer fits the table kas.',
    '⏰ Reminder from budi\n\nThis reminder has ended. Whoever set it may no longer read the table kas.',
  ]);
});

test('tagging more than ten is calling everyone', async () => {
  const { say, fire } = await startFund(['ani', ...[...'bcdefghijk'].map((letter) => `${letter}udi`)]);
  expect(await say('ani', '/remind every day 07:00 | table kas', KELAS)).toContain('listed but not tagged');
  expect(await fire()).toEqual([{ text: expect.stringMatching(/\nani, budi, .*kudi\nMore than 10/), tagged: [] }]);

  await say('budi', '/set everyone all', { ...KELAS, admin: true });
  expect((await fire())[0].tagged).toHaveLength(11);
  expect(await say('ani', '/everyone', KELAS)).toContain('Try again in 30 min');
  expect(await fire()).toEqual([{ text: expect.stringContaining('Nobody is tagged this time'), tagged: [] }]);
});
