import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { TurnSlots } from '../../src/chat/turn-slots.ts';
import { startBot } from '../support/bot.ts';
import { workspaceCalls } from '../support/gateway.ts';
import { startLinkedBot } from '../support/linked-bot.ts';
import { phonePhoto, photosIn, upload } from '../support/pictures.ts';

const KELAS = { group: 'kelas' };
const until = (condition) => vi.waitUntil(condition, 30_000);

/** A step of the gateway that answers when it is told to. */
function heldStep() {
  const held = {};
  held.step = () =>
    new Promise((resolve) => {
      held.answer = resolve;
    });
  return held;
}

/** Sends each message once the one before it is stored. */
async function queue({ say, sql }, messages) {
  const replies = [];
  for (const message of messages) {
    replies.push(say(...message));
    await until(() => sql('SELECT 1 FROM messages WHERE text = ?', message[1]).length);
  }
  return replies;
}

test.for([
  ['within a chat', () => KELAS],
  ['across chats', (text) => ({ group: text })],
])('people take turns %s, and each keeps their order', async ([where, chatFor]) => {
  const bot = await startBot({ TURN_CONCURRENCY: '1' });
  const held = heldStep();
  bot.gateway.script(held.step, '2', '3', '4', '5', '6');
  const texts = ['a1', 'a2', 'a3', 'a4', 'b1', 'b2'];
  const replies = await queue(
    bot,
    texts.map((text) => [text[0], text, chatFor(text)]),
  );
  (await until(() => held.answer))('1');
  const places = (await Promise.all(replies)).join('');
  // Across chats a2 already stands in the line when b1 comes.
  expect(places).toBe(where === 'within a chat' ? '135624' : '124635');
});

test('an overtaken question is shown the question that went before it, and none that still waits', async () => {
  const bot = await startBot();
  const held = heldStep();
  bot.gateway.script(held.step, 'for budi', 'for ani', 'for budi again');
  const replies = await queue(bot, [
    ['ani', 'first', KELAS],
    ['ani', 'overtaken', KELAS],
    ['budi', 'overtaking', KELAS],
    ['budi', 'still waiting', KELAS],
  ]);
  (await until(() => held.answer))('1');
  await Promise.all(replies);
  const prompt = JSON.stringify(bot.gateway.requests[2]);
  expect(prompt).toMatch(/overtaking.*for budi.*overtaken/);
  expect(prompt).not.toContain('still waiting');
});

test('a turn that stepped aside goes on only once it has a slot again, before turns that have not begun', async () => {
  const slots = new TurnSlots(1);
  const { signal } = new AbortController();
  const [tool, other] = [heldStep(), heldStep()];
  const order = [];
  const turns = [
    slots.hold(1, signal, async (aside) => void order.push(await aside(tool.step))),
    slots.hold(2, signal, async () => void order.push(await other.step())),
    slots.hold(3, signal, async () => void order.push('new')),
  ];
  await until(() => other.answer);
  tool.answer('returned');
  await new Promise(setImmediate);
  other.answer('other');
  await Promise.all(turns);
  expect(order).toEqual(['other', 'returned', 'new']);
});

test('on a 512 MB server, two sleeping programs hold up neither chat nor a photo', async () => {
  const { say, gateway, sql, dir } = await startBot({
    SERVER_MEMORY: '512',
    TURN_CONCURRENCY: '1',
    RUN_TIMEOUT_SECONDS: '600',
  });
  const sleepers = [];
  for (const from of ['ani', 'budi']) {
    await say(from, '/ws new demo');
    await say(from, "/ws write a.js\nrequire('fs').writeFileSync('asleep', ''); setInterval(() => {}, 1000);");
    gateway.script(workspaceCalls({ action: 'run', path: 'a.js' }));
    sleepers.push(say(from, 'run it'));
    await until(
      () => readdirSync(dir, { recursive: true }).filter((path) => path.endsWith('asleep')).length === sleepers.length,
    );
  }
  gateway.otherwise = 'ok';
  expect(await say('eka', 'halo', KELAS)).toBe('ok');
  expect(await say('eka', 'ini apa?', { file: upload(await phonePhoto()) })).toBe('ok');
  expect(photosIn(gateway.requests.at(-1))).toHaveLength(1);
  expect(sql("SELECT 1 FROM messages WHERE state = 'running'")).toHaveLength(2);
  for (const from of ['ani', 'budi']) await say(from, '/stop');
  await Promise.all(sleepers);
});

test.for([
  ['blocked', ({ budi }) => `/block ${budi.phone}`],
  ['group-not-admitted', ({ sql }) => `/revoke ${sql("SELECT id FROM chats WHERE name = 'Kelas'")[0].id}`],
])('a running request ends as "%s", publishes nothing and says nothing', async ([reason, command]) => {
  const bot = await startLinkedBot(({ ani }) => ({ OWNER_NUMBERS: ani.phone }));
  const { wa, ani, budi, kelas, gateway, sql, ask, operator } = bot;
  const held = heldStep();
  const page = { action: 'write', path: 'index.html', content: 'hi' };
  gateway.script(workspaceCalls({ action: 'new', name: 'demo' }, page), held.step);
  const { id } = await wa.say(budi, kelas, 'haikaru, bikin situs');
  await until(() => held.answer);
  await operator(command(bot));
  await until(() => sql('SELECT 1 FROM messages WHERE external_id = ? AND reason = ?', id, reason).length);
  held.answer(workspaceCalls({ action: 'publish' }));
  expect(await ask(ani, undefined, '/help')).toContain('/block');
  expect(sql('SELECT site_folder FROM workspaces')).toEqual([{ site_folder: null }]);
  expect(
    sql("SELECT 1 FROM messages m JOIN chats c ON c.id = chat_id WHERE c.name = 'Kelas' AND sender_id IS NULL"),
  ).toEqual([]);
});

test('a block drops the replies that wait for that person, and no others', async () => {
  const { ani, budi, kelas, sql, ask, operator } = await startLinkedBot();
  for (const person of [ani, budi]) await ask(person, kelas, '/ping');
  await until(() => sql('SELECT 1 FROM outbox').length === 0);
  sql(`INSERT INTO outbox (chat_id, external_id, request_id, text, queued_at)
    SELECT chat_id, 'waiting' || m.id, m.id, phone, sent_at FROM messages m JOIN people p ON p.id = sender_id
    WHERE text = '/ping'`);
  expect(sql('SELECT 1 FROM outbox')).toHaveLength(2);
  await operator(`/block ${budi.phone}`);
  expect(sql('SELECT text FROM outbox')).toEqual([{ text: ani.phone }]);
});
