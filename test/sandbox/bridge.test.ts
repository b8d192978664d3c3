import { Duplex } from 'node:stream';
import { setImmediate as tick } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_REQUESTS, serveBridge } from '../../src/sandbox/bridge.ts';
import { zoneForLibc, zoneForNode } from '../../src/sandbox/environment.ts';
import { tempDir } from '../support/basics.ts';
import { openSandbox } from '../support/sandbox.ts';

const echo = { answer: async (service, input) => ({ service, input }), explain: (error) => error.message };
const line = (input) => `${JSON.stringify({ service: 'echo', input })}\n`;

async function repliesTo(chunks) {
  const replies = [];
  const stream = new Duplex({
    read() {
      this.push(chunks.shift() ?? null);
    },
    write(reply, _encoding, done) {
      replies.push(JSON.parse(reply));
      done();
    },
  });
  await serveBridge(stream, echo, new AbortController().signal);
  return replies.map(({ result, error }) => error ?? result.input);
}

test('requests are read however they are cut, and a bad one spoils no other', async () => {
  const bytes = Buffer.from(`${line('é')}nonsense\n[]\n${line('x'.repeat(200_000))}${line(2)}{"unfinished`);
  const cut = bytes.indexOf('é') + 1;
  expect(await repliesTo([bytes.subarray(0, cut), bytes.subarray(cut, 100_000), bytes.subarray(100_000)])).toEqual([
    'é',
    expect.stringContaining('does not understand'),
    expect.stringContaining('does not understand'),
    expect.stringContaining('at most 64 KB'),
    2,
  ]);
});

test('a run has only so many requests', async () => {
  const replies = await repliesTo([line(1).repeat(MAX_REQUESTS + 5)]);
  expect(replies.slice(MAX_REQUESTS - 1)).toEqual([1, expect.stringContaining('2000 times')]);
});

test('a program that takes no reply gets no more work done', async () => {
  let answered = 0;
  const stream = new Duplex({ read() {}, write() {} });
  stream.push(line(1).repeat(50));
  void serveBridge(stream, { ...echo, answer: async () => ({ count: ++answered }) }, new AbortController().signal);
  for (let turn = 0; turn < 20; turn++) await tick();
  expect(answered).toBe(1);
});

test('a run ends with its program, though an answer never comes', async () => {
  const { sandbox, workspace, run } = openSandbox(tempDir());
  onTestFinished(() => sandbox.close());
  const cancel = new AbortController();
  let given;
  const answer = (_service, _input, signal) => {
    given = signal;
    cancel.abort();
    return new Promise(() => undefined);
  };
  const root = workspace({ 'a.js': "require('haikaru').table('kas').list()" });
  const { ending } = await run(root, 'a.js', { bridge: { ...echo, answer }, signal: cancel.signal });
  expect([ending.kind, given.aborted]).toEqual(['cancelled', true]);
});

test('a zone without a file becomes its offset', () => {
  const zones = ['Asia/Jakarta', 'Asia/Katmandu', 'America/Bogota', 'UTC'];
  expect(zones.map((zone) => zoneForLibc(zone, tempDir()))).toEqual([
    '<+0700>-07:00',
    '<+0545>-05:45',
    '<-0500>+05:00',
    '<+0000>-00:00',
  ]);
  expect(['+07:00', 'Asia/Jakarta'].map(zoneForNode)).toEqual(['Etc/GMT-7', 'Asia/Jakarta']);
});
