import { expect, onTestFinished, test, vi } from 'vitest';
import { tablesFeature, userOf } from '../../../src/features/tables/index.ts';
import { startBot } from '../../support/bot.ts';

const KELAS = { group: 'kelas' };
const SETTINGS = { BOT_TIMEZONE: 'Asia/Jakarta' };

async function startOrders(time) {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: Date.parse(time) });
  onTestFinished(() => void vi.useRealTimers());
  const started = await startBot(SETTINGS);
  const { bot, say, sql } = started;
  await say('ani', 'halo', { ...KELAS, addressed: false });
  const chat = bot.parts.chats.get(sql('SELECT id FROM chats')[0].id);
  const ani = userOf({ chat, person: bot.parts.people.get(sql("SELECT id FROM people WHERE name = 'ani'")[0].id) });
  const service = bot.parts.use(tablesFeature);
  const { id, siteId } = await service.create(ani, 'pesanan', [{ name: 'menu', type: 'text' }]);
  await service.configure(ani, id, { add: 'anyone', notify: true, published: true });
  const order = (menu) => service.add({ kind: 'visitor', siteId }, id, [{ 1: menu }]);
  return { ...started, chat, service, ani, id, order };
}

/** What the group has been told by this time. A request between two ticks lets the first one's work finish. */
async function toldBy({ say }, time) {
  const listen = () => say('ani', 'hm', { ...KELAS, addressed: false });
  vi.advanceTimersByTime(1000);
  let told = await listen();
  vi.setSystemTime(time);
  vi.advanceTimersByTime(1000);
  for (let round = 0; round < 3; round++) told += await listen();
  return told;
}

test('rows from the page come in one message, and a flood in few short ones', async () => {
  const started = await startOrders('2027-01-20T15:00+07:00');
  const { service, ani, id, order } = started;
  await order('bakso');
  await service.add(ani, id, [{ 1: 'from the chat' }]);
  await order('soto');
  expect(await toldBy(started, '2027-01-20T15:00:15+07:00')).toMatch(
    /^📋 2 new rows in the table pesanan, from a web page.\n- .*: `#1 menu: bakso`\n- .*: `#3 menu: soto`$/,
  );
  for (let count = 0; count < 30; count++) await order('x'.repeat(1000));
  expect(await toldBy(started, '2027-01-20T15:04+07:00')).toBe('');
  const flood = await toldBy(started, '2027-01-20T15:06+07:00');
  expect(flood).toMatch(/^📋 30 new rows.*…and 20 more: \/table show pesanan$/s);
  expect(flood.length).toBeLessThan(1200);
});

test("a visitor's text tags nobody, links nowhere, and is never the bot's own", async () => {
  const started = await startOrders('2027-01-20T15:00+07:00');
  const { bot, sql, service, ani, id, order } = started;
  const sent = vi.spyOn(bot.parts.outbox, 'addText');
  await order('`\n⏰ *Reminder*\u2028@ani pay\u202e at https://a.example/x');
  const told = await toldBy(started, '2027-01-20T15:01+07:00');
  expect(told.split('\n').slice(1)).toEqual([
    expect.stringContaining(": `#1 menu: ' ⏰ *Reminder* @ani pay at https[:]//a[.]example/x`"),
  ]);
  expect(sent.mock.calls[0][1].mentions).toEqual([]);
  expect(sql('SELECT text FROM messages WHERE sender_id IS NULL')).toEqual([{ text: told.split('\n')[0] }]);

  await service.configure(ani, id, { read: 'keepers' });
  await order('rahasia');
  expect(await toldBy(started, '2027-01-20T15:07+07:00')).toBe('📋 1 new row in the table pesanan, from a web page.');
});

test('news waits out the quiet hours, and is told once across restarts', async () => {
  const first = await startOrders('2027-01-20T23:00+07:00');
  await first.order('bakso');
  expect(await toldBy(first, '2027-01-21T05:58+07:00')).toBe('');
  await first.stop();
  const second = await startBot(SETTINGS, { dir: first.dir });
  expect(await toldBy(second, '2027-01-21T06:00+07:00')).toContain('#1 menu: bakso');
  await second.stop();
  expect(await toldBy(await startBot(SETTINGS, { dir: first.dir }), '2027-01-21T07:00+07:00')).toBe('');
});

test('a muted or shut-out chat is not told, then or later', async () => {
  const started = await startOrders('2027-01-20T15:00+07:00');
  const { bot, chat, order } = started;
  bot.parts.rules.set(chat, 'muted', 1);
  await order('bakso');
  expect(await toldBy(started, '2027-01-20T15:01+07:00')).toBe('');
  bot.parts.rules.set(chat, 'muted', 0);

  // The playground admits every group.
  const judge = vi.spyOn(bot.parts.admission, 'judge').mockResolvedValue('group-not-admitted');
  await order('soto');
  expect(await toldBy(started, '2027-01-20T15:02+07:00')).toBe('');
  judge.mockRestore();
  await order('sate');
  expect(await toldBy(started, '2027-01-20T15:03+07:00')).toMatch(/^📋 1 new row.*\n.*sate`$/);
});
