import { expect, test } from 'vitest';
import { prepareHome } from '../../src/base/config/home.ts';
import { likelyMemoryMb } from '../../src/features/media/pictures/likely-memory.ts';
import { Converter } from '../../src/sandbox/converter.ts';
import { RunQueue } from '../../src/sandbox/queue.ts';
import { tempDir } from '../support/basics.ts';
import { plain } from '../support/pictures.ts';

test.for([
  [30, 30, [64], 'exit'],
  [30, 100, [64, 128], 'exit'],
  [70, 999, [70, 140, 192], 'memory'],
  [500, 100, [192], 'exit'],
])('a job that expects %d MB and needs %d books %j', async ([likelyMb, neededMb, bookings, ending]) => {
  const booked = [];
  async function execute({ program: { memoryMb } }) {
    booked.push(memoryMb);
    return { ending: memoryMb < neededMb ? { kind: 'memory' } : { kind: 'exit', code: 0 }, output: '', durationMs: 1 };
  }
  const converter = new Converter({ home: prepareHome(tempDir()), sandbox: { execute } });
  const job = {
    input: Buffer.from('x'),
    program: () => ({ memoryMb: 192, untouchedMb: 0 }),
    timeoutMs: 1000,
    likelyMb,
  };
  const run = await converter.run(job, { actor: { person: { id: 1 } }, signal: new AbortController().signal });
  expect([booked, run.ending.kind]).toEqual([bookings, ending]);
});

test('a progressive photo books by its pixels, and a cut one the least', async () => {
  const photo = (progressive) => plain(1024, 1024).withMetadata().jpeg({ progressive }).toBuffer();
  const pictures = [await photo(true), await photo(false), (await photo(true)).subarray(0, 30)];
  expect(pictures.map(likelyMemoryMb)).toEqual([35, 32, 32]);
});

test('beside Pyodide on a 512 MB server a short job starts in what is left, and waits only if that runs out', async () => {
  const queue = new RunQueue(() => ({ slots: 2, memoryMb: 320, keptMb: 64 }));
  const { signal } = new AbortController();
  let wake;
  const sleeper = queue.add(
    { requester: 2, memoryMb: 288, signal },
    () =>
      new Promise((resolve) => {
        wake = resolve;
      }),
  );
  const booked = [];
  const execute = ({ program, short, leastMb }) =>
    queue.add({ requester: 1, memoryMb: program.memoryMb, short, leastMb, signal }, async (memoryMb) => {
      booked.push(memoryMb);
      if (memoryMb === program.memoryMb) return { ending: { kind: 'exit', code: 0 }, durationMs: 1 };
      wake();
      return { ending: { kind: 'memory' }, durationMs: 1, squeezedMb: memoryMb };
    });
  const converter = new Converter({ home: prepareHome(tempDir()), sandbox: { execute } });
  const program = () => ({ memoryMb: 192, untouchedMb: 0 });
  await converter.run(
    { input: Buffer.from('x'), program, timeoutMs: 1000, likelyMb: 32 },
    { actor: { person: { id: 1 } }, signal },
  );
  await sleeper;
  expect(booked).toEqual([32, 64]);
});
