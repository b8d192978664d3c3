import { execFileSync, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { storePhrases } from '../../src/base/store/phrases.ts';
import { chatPhrases } from '../../src/chat/phrases/chat.ts';
import { requireProgram } from '../support/basics.ts';
import { jobOf, repliesIn, startLinkedProcess } from '../support/linked-process.ts';

const PATIENCE_MS = 60_000;

async function setUp(context) {
  requireProgram(context, spawnSync('prlimit', ['--version']).status === 0, 'prlimit');
  const linked = await startLinkedProcess();
  const { wa, gateway, running } = linked;
  const ani = wa.addPerson({ name: 'Ani' });
  const kelas = wa.addGroup({ subject: 'Kelas', members: [ani] });
  gateway.otherwise = (request) => `done ${jobOf(request)}`;
  const ask = (n) => wa.say(ani, n % 2 ? kelas : undefined, `job-${n}`, { mentionBot: n % 2 === 1 });
  const answered = (said, text) =>
    vi.waitFor(
      () => expect(repliesIn(wa, said.chat).filter((reply) => reply.text === text)).toHaveLength(1),
      PATIENCE_MS,
    );
  // With a limit of 0 bytes, the kernel refuses every write to every file.
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${running().child.pid}`, `--fsize=${bytes}:`]);
  await answered(await ask(0), 'done job-0');
  return { ...linked, ask, answered, fill: () => limitFiles(0), free: () => limitFiles('unlimited') };
}

test('messages and a reply that find the disk full are reported once, and go on when there is room', async (context) => {
  const { wa, gateway, running, restart, ask, answered, fill, free } = await setUp(context);
  gateway.script(() => {
    fill();
    return 'done job-1';
  });
  const said = [await ask(1)];
  await running().waitFor(storePhrases.diskFull.en);
  for (let n = 2; n <= 6; n++) said.push(await ask(n));
  await wa.until(() => !wa.online, 'the bot to step away', PATIENCE_MS);
  const sockets = wa.versions.length;
  await sleep(4000);
  expect(wa.versions).toHaveLength(sockets);
  expect(said.slice(1).filter(({ acknowledgedAt }) => acknowledgedAt)).toEqual([]);

  free();
  for (const [index, message] of said.entries()) await answered(message, `done job-${index + 1}`);
  expect(gateway.requests).toHaveLength(7);
  const output = await running().waitFor(storePhrases.roomAgain.en);
  expect(output.match(/ERROR.*/g)).toEqual([expect.stringContaining(storePhrases.diskFull.en)]);

  await restart();
  await answered(await ask(7), 'done job-7');
});

test('a bot that is stopped on a full disk keeps its login and loses no message', async (context) => {
  const { gateway, running, restart, ask, answered, fill } = await setUp(context);
  gateway.script(() => {
    fill();
    return 'done job-1';
  });
  const cutShort = await ask(1);
  await running().waitFor(storePhrases.diskFull.en);
  const unstored = await ask(2);

  expect(await restart('SIGTERM')).toBe(0);
  await answered(cutShort, chatPhrases.interrupted.en);
  await answered(unstored, 'done job-2');
});
