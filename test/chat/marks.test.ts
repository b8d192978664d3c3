import { expect, test, vi } from 'vitest';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { Outbox } from '../../src/chat/outbox/outbox.ts';
import { capturedLog, testSettings } from '../support/basics.ts';

/** An outbox with one request, whose channel takes answers at once and never acknowledges a ⏳ by itself. */
function start() {
  const db = new Database(':memory:', MIGRATIONS);
  db.run("INSERT INTO chats (id, channel, address) VALUES (1, 'whatsapp', 'kelas')");
  db.run(
    "INSERT INTO messages (id, chat_id, external_id, sent_at, text, state) VALUES (1, 1, 'A', 0, 'hi', 'running')",
  );
  const chat = { id: 1, channel: 'whatsapp', kind: 'group', address: 'kelas' };
  const settings = testSettings();
  const sent = [];
  const acks = [];
  const channel = {
    isOnline: true,
    newMessageId: () => 'id',
    send: async ({ content }) => void sent.push(content.text),
    react: ({ emoji }) => new Promise((ack) => sent.push(emoji) && (emoji === '⏳' ? acks.push(ack) : ack())),
  };
  const open = () =>
    new Outbox({
      db,
      settings,
      log: capturedLog(settings).log,
      chats: { get: () => chat },
      history: { get: () => ({ chatId: 1 }), addOwn() {} },
      rules: { onRestriction() {}, languageOf: () => 'en' },
      channels: new Map([['whatsapp', channel]]),
    });
  const outbox = open();
  const answer = () => {
    outbox.addText(chat, { text: 'done', byModel: false }, 1);
    outbox.endProgress(chat, 1);
    return outbox.flush(1);
  };
  const drained = () => vi.waitUntil(() => !db.get('SELECT 1 FROM outbox'), 20_000);
  return { outbox, open, chat, channel, sent, acks, answer, drained };
}

test('a mark that has not gone out when the answer is ready is skipped, and needs no removal', async () => {
  const { outbox, sent, answer, drained } = start();
  outbox.showProgress(1);
  await answer();
  await drained();
  expect(sent).toEqual(['done']);
});

test('an answer does not wait for a mark that is under way, which still comes off', async () => {
  const { outbox, sent, acks, answer, drained } = start();
  outbox.showProgress(1);
  await vi.waitUntil(() => acks[0], 20_000);
  await answer();
  expect(sent).toEqual(['⏳', 'done']);
  acks[0]();
  await drained();
  expect(sent).toEqual(['⏳', 'done', '']);
});

test('the next start takes a mark off, even if its request is never answered', async () => {
  const { outbox, open, sent, acks, drained } = start();
  outbox.showProgress(1);
  await vi.waitUntil(() => acks[0], 20_000);
  open().resume();
  await drained();
  expect(sent).toEqual(['⏳', '']);
});

test('a reaction replaces a mark that is still waiting', async () => {
  const { outbox, chat, sent, answer, drained } = start();
  outbox.showProgress(1);
  outbox.react(chat, 1, '👍');
  await answer();
  await drained();
  expect(sent).toEqual(['👍', 'done']);
});
