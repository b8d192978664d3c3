import { cpSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prepareHome } from '../../src/base/config/home.ts';
import { chatPhrases } from '../../src/chat/phrases/chat.ts';
import { tempDir } from '../support/basics.ts';
import { workspaceCalls } from '../support/gateway.ts';
import { jobOf, repliesIn, startLinkedProcess } from '../support/linked-process.ts';

const SEED = 5;
const MESSAGES = 300;
const FAULTS_OF_EACH_KIND = 20;
/** The last backlog is slow to drain: Baileys waits 250 ms after each copy that it cannot read. */
const PATIENCE_MS = 180_000;

/** Every restart must run the same code, even if dist/ is rebuilt meanwhile. */
function copyBuild() {
  const root = tempDir();
  for (const name of ['dist', 'package.json']) cpSync(name, join(root, name), { recursive: true });
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  return join(root, 'dist/main.js');
}

test('every message gets one answer or one notice through 20 kills and 20 dropped sockets', async () => {
  const random = fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: 2000 });
  const below = (bound) => random.pop() % bound;
  const { wa, gateway, dir, running, restart } = await startLinkedProcess({ main: copyBuild() });
  const people = ['Ani', 'Budi', 'Citra', 'Dewi', 'Eko', 'Fitri'].map((name) => wa.addPerson({ name }));
  const groups = Array.from({ length: 8 }, (_, n) => wa.addGroup({ subject: `Kelas ${n}`, members: people }));
  gateway.otherwise = async (request) => {
    await sleep(40);
    return `done ${jobOf(request)}`;
  };

  // Kills and drops take turns, since the wait before a reconnect grows with each drop in a row.
  const faults = 2 * FAULTS_OF_EACH_KIND;
  const said = [];
  for (let fault = 0; fault < faults; fault++) {
    const { logins } = wa;
    // Some of a round's messages come while the bot is away, as backlog.
    const away = below(4);
    const speak = async (until) => {
      while (said.length < until) {
        const chat = said.length % 10;
        const person = people[chat < groups.length ? below(people.length) : chat - groups.length];
        said.push(await wa.say(person, groups[chat], `job-${said.length}`, { mentionBot: chat < groups.length }));
      }
    };
    const roundEnd = Math.round(((fault + 1) * MESSAGES) / faults);
    await speak(roundEnd - away);
    // Half strike while messages are being read, and half while they are answered.
    await sleep(below(2) ? below(40) : below(700));
    if (fault % 2 === 0) wa.dropSocket();
    else await restart();
    await speak(roundEnd);
    await wa.waitUntilOnline(logins + 1, PATIENCE_MS);
  }

  const db = new DatabaseSync(prepareHome(dir).database, { timeout: 5000 });
  onTestFinished(() => db.close());
  const count = (from) => db.prepare(`SELECT count(*) AS n FROM ${from}`).get().n;
  const left = () => ({
    undelivered: wa.pending,
    unfinished: count("messages WHERE state IN ('waiting', 'running')"),
    unsent: count('outbox'),
    unreadable: wa.unreadable.size,
  });
  await vi.waitFor(() => expect(left()).toEqual({ undelivered: 0, unfinished: 0, unsent: 0, unreadable: 0 }), {
    timeout: PATIENCE_MS,
    interval: 200,
  });

  // The login still works. The server reads in order, so it has then read every earlier reply too.
  said.push(await wa.say(people[0], groups[0], 'job-300', { mentionBot: true }));
  await wa.nextSent(({ text }) => text === 'done job-300', PATIENCE_MS);

  const lost = said.length - count('messages WHERE sender_id IS NOT NULL');
  const notices = [...new Set(said.map(({ chat }) => chat))].flatMap((chat) => {
    const replies = repliesIn(wa, chat);
    const texts = replies.map(({ text }) => text);
    // Only in a group does a reply quote its request.
    const expected = said.flatMap((message, n) => {
      const text = texts.includes(`done job-${n}`) ? `done job-${n}` : chatPhrases.interrupted.en;
      return message.chat === chat ? [{ text, quoted: message.key.participant && message.id }] : [];
    });
    const sorted = (list) => list.map((reply) => JSON.stringify(reply)).sort();
    expect.soft(sorted(replies)).toEqual(sorted(expected));
    return texts.filter((text) => text === chatPhrases.interrupted.en);
  }).length;
  console.log(`${lost} lost before storing; ${notices} got the notice`);
  expect(lost).toBe(0);
  expect(notices).toBeLessThan(MESSAGES / 2);
  // Asking the model is a turn's first effect, and every other follows from it.
  const asked = gateway.requests.map(jobOf);
  expect(asked).toEqual([...new Set(asked)]);

  expect(running().output()).not.toMatch(/ERROR/);
});

test('after a kill, a message that the turn had heard gets a notice, and one that it had not gets a turn', async () => {
  const { wa, gateway, dir, restart } = await startLinkedProcess({ main: copyBuild() });
  const ani = wa.addPerson({ name: 'Ani' });
  const kelas = wa.addGroup({ subject: 'Kelas', members: [ani] });
  const db = new DatabaseSync(prepareHome(dir).database, { timeout: 5000 });
  onTestFinished(() => db.close());
  const said = [];
  async function say(text) {
    const message = await wa.say(ani, kelas, text, { mentionBot: true });
    said.push(message);
    await vi.waitUntil(() => db.prepare('SELECT 1 FROM messages WHERE external_id = ?').get(message.id), PATIENCE_MS);
  }
  gateway.script(
    () => say('job-1').then(() => workspaceCalls({ action: 'list' })),
    () => new Promise(() => undefined),
    (request) => `done ${jobOf(request)}`,
  );
  await say('job-0');
  await vi.waitUntil(() => gateway.requests.length === 2, PATIENCE_MS);
  await say('job-2');
  await restart();

  const replies = () => repliesIn(wa, said[0].chat);
  await vi.waitUntil(() => replies().length >= said.length, PATIENCE_MS);
  const answersTo = ({ id }) => replies().flatMap(({ text, quoted }) => (quoted === id ? text : []));
  expect(said.map(answersTo)).toEqual([[chatPhrases.interrupted.en], [chatPhrases.interrupted.en], ['done job-2']]);
  expect(gateway.requests.map(jobOf)).toEqual(['job-0', 'job-1', 'job-2']);
});
