import { expect, onTestFinished, test, vi } from 'vitest';
import { Pacer } from '../../src/chat/outbox/pacer.ts';
import { testSettings } from '../support/basics.ts';

const GAP = 1500;
const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index);

function start(values) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const pacer = new Pacer(testSettings(values));
  const sent = [];
  const queue = (priority, chats, isWanted = () => true) => {
    for (const chat of chats) void pacer.wait(chat, priority, isWanted).then(() => isWanted() && sent.push(priority));
  };
  /** The first letters of what goes out in so many gaps. */
  async function after(gaps) {
    await vi.advanceTimersByTimeAsync(gaps * GAP);
    return sent
      .splice(0)
      .map(([letter]) => letter)
      .join('');
  }
  return { queue, after };
}

test.each([
  ['a chat', Array(6).fill(1), 4],
  ['all chats', range(12), 10],
])('in %s a burst goes at once, and the rest one by one', async (_, chats, burst) => {
  const { queue, after } = start();
  queue('answer', chats);
  expect([await after(0), await after(1), await after(1)]).toEqual(['a'.repeat(burst), 'a', 'a']);
});

test('pacing can be turned off', async () => {
  const { queue, after } = start({ WA_CHAT_GAP_MS: '0', WA_SENDS_PER_MINUTE: '0' });
  for (const priority of ['unasked', 'mark', 'answer']) queue(priority, Array(20).fill(1));
  expect(await after(0)).toHaveLength(60);
});

test('answers pass 100 reminders within the same rate, and leave them every fourth send', async () => {
  const { queue, after } = start();
  queue('unasked', range(100));
  expect(await after(3)).toBe('u'.repeat(10));
  queue('answer', range(12, 50));
  expect(await after(0)).toBe('aaa');
  expect(await after(12)).toBe('uaaauaaauaaa');
  expect(await after(100)).toBe('u'.repeat(87));
});

test.each([0, 20])('%i marks take nothing from the answers', async (marks) => {
  const { queue, after } = start();
  queue('mark', range(marks));
  await after(2);
  queue('answer', range(15));
  expect([await after(0), await after(5)]).toEqual(['a'.repeat(10), 'a'.repeat(5)]);
  expect(await after(40)).toHaveLength(Math.max(0, marks - 3));
});

test('marks get what steady answers leave over, and a skipped one uses none of it', async () => {
  const { queue, after } = start();
  queue('mark', [0]);
  queue('mark', range(50), () => false);
  queue('mark', [1, 2]);
  let sent = '';
  for (const chat of range(5, 100)) {
    queue('answer', [chat]);
    sent += await after(1.5);
  }
  expect(sent).toBe('maamaama');
});
