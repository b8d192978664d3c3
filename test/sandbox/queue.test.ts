import { expect, test } from 'vitest';
import { RunQueue } from '../../src/sandbox/queue.ts';

function setUp(capacity) {
  const queue = new RunQueue(() => ({ slots: 1, memoryMb: 1000, ...capacity }));
  const started = [];
  const finishers = new Map();
  const bookers = new Map();
  const settle = () => new Promise(setImmediate);
  /** The name's letter is the requester. */
  const add = (name, { memoryMb = 100, short = false, signal = new AbortController().signal } = {}) =>
    queue.add({ requester: name.charCodeAt(0), memoryMb, short, signal }, (_, book) => {
      bookers.set(name, book);
      started.push(name);
      return new Promise((resolve) => finishers.set(name, resolve));
    });
  async function finish(name) {
    await settle();
    finishers.get(name)();
    await settle();
  }
  return { started, rebook: (name, usedMb) => bookers.get(name)(usedMb), add, finish, settle };
}

test('people take turns, however much one of them asks', async () => {
  const { started, add, finish } = setUp();
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) add(name);
  for (const name of ['a1', 'b1', 'c1', 'a2', 'b2']) await finish(name);
  expect(started).toEqual(['a1', 'b1', 'c1', 'a2', 'b2', 'a3']);
});

test('R8: work waits for memory, and what exceeds the whole budget runs alone', async () => {
  const { started, add, finish, settle } = setUp({ slots: 4, memoryMb: 250 });
  for (const [name, memoryMb] of Object.entries({ a: 100, b: 100, c: 400, d: 10 })) add(name, { memoryMb });
  await settle();
  expect(started).toEqual(['a', 'b']);
  await finish('a');
  await finish('b');
  expect(started).toEqual(['a', 'b', 'c']);
  await finish('c');
  expect(started.at(-1)).toBe('d');
});

test('past four for one person, or 32 in all, the answer is "busy"', async () => {
  const { add } = setUp();
  for (let i = 0; i < 5; i++) add('a');
  await expect(add('a')).rejects.toThrow('busy');
  for (const name of 'bcdefgh'.repeat(4)) add(name);
  await expect(add('z')).rejects.toThrow('busy');
});

test('cancelled work leaves the queue without running', async () => {
  const { started, add, finish } = setUp();
  const controller = new AbortController();
  add('a');
  const cancelled = add('b', { signal: controller.signal });
  add('c');
  controller.abort(new Error('no need'));
  await expect(cancelled).rejects.toThrow('no need');
  await finish('a');
  expect(started).toEqual(['a', 'c']);
});

test('R7, R8: a short job passes programs that fill the queue, in room that they never get', async () => {
  const { started, add, finish, settle } = setUp({ slots: 3, memoryMb: 320, keptMb: 64 });
  for (const name of ['a', 'b']) add(name, { memoryMb: 128 });
  for (const name of 'cdefghij'.repeat(4)) add(name, { memoryMb: 64 });
  add('x', { memoryMb: 65, short: true });
  for (const name of ['c photo', 'z']) add(name, { memoryMb: 64, short: true });
  await settle();
  expect(started).toEqual(['a', 'b', 'c photo']);
  await finish('c photo');
  await finish('z');
  expect(started).toEqual(['a', 'b', 'c photo', 'z']);
});

test('while the kept room is taken, a short job uses what programs leave free', async () => {
  const { started, add, settle } = setUp({ keptMb: 100 });
  for (const name of 'abc') add(name, { short: true });
  await settle();
  expect(started).toEqual(['a', 'b']);
});

test('R8: a program that needs the kept room shares it with no short job, and neither starves', async () => {
  const { started, add, finish, settle } = setUp({ slots: 2, memoryMb: 320, keptMb: 64 });
  add('a', { memoryMb: 64, short: true });
  add('pyodide', { memoryMb: 288 });
  add('b', { memoryMb: 64, short: true });
  await settle();
  expect(started).toEqual(['a']);
  await finish('a');
  expect(started).toEqual(['a', 'pyodide']);
  await finish('pyodide');
  expect(started).toEqual(['a', 'pyodide', 'b']);
});

test('R8: a program grows into what is free, and a photo waits only while it really holds the kept room', async () => {
  const { started, add, rebook, finish, settle } = setUp({ slots: 2, memoryMb: 320, keptMb: 64 });
  add('a', { memoryMb: 128 });
  await settle();
  expect([rebook('a', 10), rebook('a', 400), rebook('a', 300)]).toEqual([128, 320, 300]);
  add('photo', { memoryMb: 64, short: true });
  add('b', { memoryMb: 128 });
  await settle();
  expect(started).toEqual(['a']);
  rebook('a', 200);
  await settle();
  expect(started).toEqual(['a', 'photo']);
  expect(rebook('a', 300)).toBe(256);
  await finish('photo');
  rebook('a', 10);
  await settle();
  expect(started).toEqual(['a', 'photo', 'b']);
  expect(rebook('a', 300)).toBe(128);
});
