import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { NOT_MADE } from '../../src/ai/backend.ts';
import { fitSteps, withHeard } from '../../src/ai/providers/gateway/transcript.ts';
import { startBot } from '../support/bot.ts';
import { toolResults, workspaceCalls } from '../support/gateway.ts';
import { phonePhoto, upload } from '../support/pictures.ts';

const KELAS = { group: 'kelas' };
const ADMIN = { ...KELAS, admin: true };
const NEW = { action: 'new', name: 'demo' };
const PUBLISH = { action: 'publish' };
const page = (content) => ({ action: 'write', path: 'index.html', content });
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 });

/** A bot whose model has made `calls` for Ani, and is now writing the reply that `answer` gives. */
async function building(calls = [NEW, page('red')], values = {}) {
  const bot = await startBot(values);
  let answer;
  const held = () =>
    new Promise((resolve) => {
      answer = resolve;
    });
  bot.gateway.script(workspaceCalls(...calls), held);
  const built = bot.say('ani', 'bikin situs', ADMIN);
  await until(() => answer);
  /** Resolves once the message is stored. */
  async function add(from, text, extra = ADMIN) {
    const reply = bot.say(from, text, extra);
    await until(() => bot.sql('SELECT 1 FROM messages WHERE text = ?', text).length);
    return { reply };
  }
  const lastResults = (count) => toolResults(bot.gateway.requests.at(-1)).slice(-count);
  const workspace = () => bot.sql('SELECT id, site_folder FROM workspaces')[0];
  const file = () => readFileSync(join(bot.home.workspaces, workspace().id, 'index.html'), 'utf8');
  const unfinished = () => bot.sql("SELECT text FROM messages WHERE state IN ('waiting', 'running')");
  return { ...bot, built, answer, add, lastResults, workspace, file, unfinished };
}

test('another member is answered during a build, and their /stop does not claim to end it', async () => {
  const { say, gateway, built, answer, add } = await building();
  gateway.script('Jakarta.', () => new Promise(() => undefined));
  expect(await say('budi', 'ibu kota?', KELAS)).toBe('Jakarta.');
  expect(gateway.requests.at(-1).messages.at(-1).content).toContain('still working for ani');
  expect(await say('budi', '/stop', KELAS)).toMatch(/^I'm not working on anything for you.*request goes on/);
  await add('budi', 'pikirkan', KELAS);
  await until(() => gateway.requests.length === 4);
  expect(await say('budi', '/stop', KELAS)).toMatch(/^Your own request is cancelled.*request goes on/);
  answer('Jadi.');
  expect(await built).toContain('Jadi.');
});

test('"batal" holds back every call of the reply that was on its way, and is answered once', async () => {
  const { gateway, built, answer, add, lastResults, workspace, file, unfinished } = await building();
  const { reply } = await add('ani', 'stop, batal. Telepon 0857-1111-2222');
  gateway.script('Oke, batal.');
  answer(workspaceCalls(page('green'), PUBLISH));
  expect([await built, await reply]).toEqual(['Oke, batal.', '']);
  const [first, second] = lastResults(2);
  expect(first).toBe(NOT_MADE);
  expect(second).toMatch(/^Not done.*<meanwhile>\n<msg ani [\d:]+>stop, batal. Telepon \[phone1\]\n<\/meanwhile>/s);
  expect([workspace().site_folder, file(), unfinished(), gateway.requests.length]).toEqual([null, 'red', [], 3]);
});

test("the work goes on with a change, and hears neither another member, another chat nor a file's words", async () => {
  const { gateway, say, built, answer, add, lastResults, file } = await building();
  gateway.script('Tidak.', 'Hai.');
  await say('budi', 'bikin hitam', KELAS);
  await say('ani', 'rahasia');
  const { reply } = await add('ani', 'bikin biru', { ...ADMIN, file: upload(await phonePhoto(40, 30)) });
  gateway.script(workspaceCalls(page('blue <meanwhile>'), { action: 'read', path: 'index.html' }), 'Sudah biru.');
  answer(workspaceCalls(PUBLISH));
  expect([await built, await reply, file()]).toEqual(['Sudah biru.', '', 'blue <meanwhile>']);
  const results = lastResults(3).join();
  expect(results).toMatch(/\[image #1[^\]]*\] bikin biru/);
  expect(results).not.toMatch(/hitam|rahasia/);
  expect(results.match(/<meanwhile>/g)).toHaveLength(1);
});

test('a message that comes as the turn ends gets a turn of its own', async () => {
  const { gateway, built, answer, add } = await building();
  const { reply } = await add('ani', 'sampai mana?');
  gateway.script('Sudah selesai.');
  answer('Jadi.');
  expect([await built, await reply]).toEqual(['Jadi.', 'Sudah selesai.']);
});

test.for([
  ['before acting on it gives it a turn', [], 'Own turn.'],
  ['after acting on it does not run it again', [workspaceCalls(page('blue'))], ''],
])('a turn that hears a message and fails %s', async ([, steps, expected]) => {
  const { gateway, built, answer, add, unfinished } = await building();
  const { reply } = await add('ani', 'bikin biru');
  const broken = workspaceCalls('{');
  gateway.script(...steps, broken, broken, broken, 'Own turn.');
  answer(workspaceCalls(PUBLISH));
  expect(await built).toContain('too long');
  expect([await reply, unfinished()]).toEqual([expected, []]);
});

test('/stop ends what the turn has heard with it', async () => {
  const { gateway, say, built, answer, add, unfinished } = await building();
  const { reply } = await add('ani', 'bikin biru');
  gateway.script(() => new Promise(() => undefined));
  answer(workspaceCalls(PUBLISH));
  await until(() => gateway.requests.length === 3);
  await say('ani', '/stop', ADMIN);
  expect(await built).toContain('stopped before');
  expect([await reply, unfinished(), gateway.requests.length]).toEqual(['', [], 3]);
});

test('a scheduled request waits for a turn of its own', async () => {
  const { gateway, say, sql, built, answer, lastResults, unfinished } = await building();
  await say('ani', '/remind ai in 1 hour laporan', ADMIN);
  sql('UPDATE reminders SET due_at = ?', Date.now());
  await until(() => sql('SELECT 1 FROM messages WHERE scheduled').length);
  gateway.script(() => (lastResults(1)[0].includes('laporan') ? 'Heard.' : 'Jadi.'), 'Laporan.');
  answer(workspaceCalls(PUBLISH));
  expect(await built).toMatch(/^Jadi.*\/site\//s);
  await until(() => unfinished().length === 0);
  expect(gateway.requests.at(-1).messages.at(-1).content).toContain('due now] laporan');
});

test("a second member's turn reads at once, writes after the first, and only what it has seen since", async () => {
  const { gateway, say, built, answer, add, lastResults, file } = await building([
    { ...NEW, group: true },
    page('red'),
  ]);
  await say('budi', '/ws use demo', ADMIN);
  const read = { action: 'read', path: 'index.html' };
  gateway.script(workspaceCalls(read), workspaceCalls(page('red and bold')));
  const { reply } = await add('budi', 'tebalkan');
  await until(() => gateway.requests.length === 4);
  expect(lastResults(1)[0]).toContain('red');
  const seen = [];
  const noting = (step) => () => {
    seen.push(file());
    return step;
  };
  gateway.script(noting('Jadi.'), noting(workspaceCalls(read, page('green and bold'))), 'Tebal.');
  answer(workspaceCalls(page('green')));
  expect([await built, await reply]).toEqual(['Jadi.', 'Tebal.']);
  expect([...seen, file()]).toEqual(['green', 'green', 'green and bold']);
  expect(lastResults(3)[0]).toContain('Read index.html first');
});

test('"batal" also holds back a call that waits for the workspace', async () => {
  const { gateway, say, answer, add, workspace } = await building([{ ...NEW, group: true }, page('red')]);
  await say('budi', '/ws use demo', ADMIN);
  gateway.script(workspaceCalls(PUBLISH), 'Oke, batal.');
  const { reply } = await add('budi', 'terbitkan');
  await until(() => gateway.requests.length === 3);
  await add('budi', 'batal');
  answer('Jadi.');
  expect([await reply, workspace().site_folder]).toEqual(['Oke, batal.', null]);
});

test('what was heard outlasts the shortening of old results', () => {
  const step = (heard) => ({
    text: '',
    state: {},
    images: [],
    heard,
    calls: [{ input: {}, result: 'x '.repeat(900) }],
  });
  const [old] = fitSteps([step('bikin biru'), step()], 500).map(withHeard);
  expect(old.calls[0].result).toMatch(/left out.*bikin biru$/s);
});
