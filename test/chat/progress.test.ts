import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Narration } from '../../src/ai/narration.ts';
import { Database } from '../../src/base/store/database.ts';
import { MIGRATIONS } from '../../src/base/store/migrations/index.ts';
import { Outbox } from '../../src/chat/outbox/outbox.ts';
import { capturedLog, testSettings } from '../support/basics.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date', 'performance'] }));
afterEach(() => void vi.useRealTimers());
const pass = (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000);

function start(values) {
  const db = new Database(':memory:', MIGRATIONS);
  db.run("INSERT INTO chats (id, channel, address) VALUES (1, 'whatsapp', 'kelas')");
  db.run("INSERT INTO messages (id, chat_id, external_id, sent_at, text, state) VALUES (1, 1, 'A', 0, '', 'running')");
  const chat = { id: 1, channel: 'whatsapp', kind: 'group', address: 'kelas' };
  const request = { id: 1, chatId: 1 };
  const settings = testSettings(values);
  const sent = [];
  const channel = {
    isOnline: true,
    isPaced: true,
    newMessageId: () => crypto.randomUUID(),
    send: async ({ content }) => void sent.push(content.text),
    react: async ({ emoji }) => void sent.push(emoji),
    editing: {
      windowMs: 14 * 60_000,
      edit: async (_, text) => void sent.push(`edit: ${text}`),
      withdraw: async () => void sent.push('deleted'),
    },
  };
  const { log } = capturedLog(settings);
  const outbox = new Outbox({
    db,
    settings,
    log,
    chats: { get: () => chat },
    history: { get: () => request, addOwn() {} },
    rules: { onRestriction() {}, languageOf: () => 'en' },
    channels: new Map([['whatsapp', channel]]),
  });
  const turn = { request, language: 'en', signal: new AbortController().signal };
  const narration = new Narration({ outbox, log, fullDisk: { note: (write) => write() } }, turn);
  const post = (text) => {
    outbox.addText(chat, { text, byModel: false }, 1);
    void outbox.flush(1);
  };
  const answer = () => {
    post(narration.finish('Done'));
    return pass(120);
  };
  return { outbox, narration, sent, post, answer };
}

test('a hundred calls in a hundred seconds are one message, two edits and a last one', async () => {
  const { narration, sent, answer } = start();
  narration.say('Two minutes');
  for (let call = 0; call < 100; call++) {
    narration.called();
    await pass(1);
  }
  await answer();
  const working = (step) => `Two minutes\n\n⏳ Still working (step ${step})…`;
  expect(sent).toEqual([working(6), `edit: ${working(51)}`, `edit: ${working(96)}`, 'Done', 'edit: Two minutes']);
});

test('without a spare send there is no progress message, and its words open the answer', async () => {
  const { outbox, narration, sent, post, answer } = start({ WA_CHAT_GAP_MS: '5000' });
  outbox.showProgress(1);
  await pass(0);
  for (const text of ['a', 'b', 'c']) post(text);
  narration.say('Two minutes');
  await pass(10);
  await answer();
  expect(sent).toEqual(['⏳', 'a', 'b', 'c', 'Two minutes\n\nDone']);
});

test('a message that is too old to edit is deleted at the end', async () => {
  const { narration, sent, answer } = start();
  narration.called();
  await pass(15 * 60);
  narration.called();
  await pass(60);
  await answer();
  expect(sent).toEqual(['⏳ Still working (step 1)…', 'Done', 'deleted']);
});
