import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { toolResults, workspaceCalls } from '../../../support/gateway.ts';
import { setUpAction } from './setup.ts';

const SHEET = { file: { name: 'kas.csv', mime: 'text/csv', base64: Buffer.from('20\n22').toString('base64') } };
const SUM = `const fs = require('fs');
const sum = fs.readFileSync('kas.csv', 'utf8').split('\\n').reduce((sum, row) => sum + Number(row), 0);
fs.writeFileSync('sum.txt', 'sum ' + sum);
console.log('sum', sum);`;

async function startWithModel(values) {
  const bot = await startBot(values);
  async function ask(extra, ...calls) {
    bot.gateway.script(workspaceCalls(...calls), 'Done.');
    const replies = await bot.send('ani', 'go', extra);
    const files = replies.flatMap(({ file }) => file ?? []);
    return { results: toolResults(bot.gateway.requests.at(-1)), files };
  }
  return { ...bot, ask };
}

test("a one-off run takes the chat's file, posts what it made, and leaves nothing", async () => {
  const { ask, home, sql } = await startWithModel();
  const { results, files } = await ask(SHEET, {
    action: 'run',
    content: SUM,
    attachment: 1,
    send: ['no.txt', 'sum.txt'],
  });
  expect(results[0]).toMatch(/sum 42.*no.txt was not sent.*Sent sum.txt/s);
  expect(files.map(({ name, base64 }) => [name, atob(base64)])).toEqual([['sum.txt', 'sum 42']]);
  expect(sql('SELECT id FROM workspaces')).toEqual([]);
  expect([home.workspaces, home.checkpoints].flatMap((folder) => readdirSync(folder))).toEqual([]);
});

test("a one-off run is confined, has a workspace's quota, and posts nothing when it fails", async () => {
  const { ask, say, home } = await startWithModel({ WORKSPACE_QUOTA_MB: '1' });
  const [, id] = /id: (\w+)/.exec(await say('ani', '/ws write a.txt\nprivate'));
  const run = (code) => ({ action: 'run', content: `const fs = require('fs'); ${code}`, send: ['b'] });
  const { results, files } = await ask(
    {},
    run(`fs.writeFileSync('b', '1'); console.log(fs.readFileSync('../../${id}/a.txt', 'utf8'))`),
    run(`for (const name of 'bcd') fs.writeFileSync(name, Buffer.alloc(600_000))`),
  );
  expect(results[0]).toMatch(/ERR_ACCESS_DENIED.*Nothing was sent/s);
  expect(results[1]).toContain('disk quota');
  expect(files).toEqual([]);
  expect(readdirSync(home.workspaces)).toEqual([id]);
});

test('a run with a path saves its program there, in a workspace that it starts', async () => {
  const { ask, say } = await startWithModel();
  const { results } = await ask(SHEET, { action: 'run', path: 'sum.js', content: SUM, attachment: 1 });
  expect(results[0]).toMatch(/Created the personal workspace.*sum 42/s);
  expect(await say('ani', '/ws files')).toMatch(/kas.csv.*sum.js.*sum.txt/s);
});

test('a hidden number is filled in within a list of edits', async () => {
  const { say, gateway } = await startBot();
  await say('ani', '/ws write a.txt\nCall NUMBER');
  gateway.script(workspaceCalls({ action: 'edit', path: 'a.txt', edits: [{ old: 'NUMBER', new: '[phone1]' }] }), 'ok');
  await say('ani', 'nomorku 0812-3456-7890');
  expect(JSON.stringify(gateway.requests)).not.toContain('3456-7890');
  expect(await say('ani', '/ws read a.txt')).toContain('Call 0812-3456-7890');
});

test('first writes share one new workspace, and one that fails leaves none', async () => {
  const { speaker, workspaces } = setUpAction();
  const turn = speaker().turn();
  for (const path of ['../a', '.']) await expect(turn.tool({ action: 'write', path, content: '1' })).rejects.toThrow();
  expect(workspaces.store.all()).toEqual([]);
  await Promise.all(['a', 'b'].map((path) => turn.tool({ action: 'write', path, content: '1' })));
  expect(workspaces.store.all()).toHaveLength(1);
  expect(await turn.tool({ action: 'files' })).toContain('2 files');
});

test('one call writes and publishes a page, for those who may publish', async () => {
  const { speaker, newChat, workspaces, announced, audited } = setUpAction();
  const page = { action: 'write', path: 'index.html', content: '<h1>Hai</h1>', publish: true };
  expect(await speaker().tool(page)).toMatch(/Saved index.html.*Published/s);
  expect([announced.length, audited.length]).toEqual([1, 1]);

  const group = newChat('group');
  const [admin, member] = [speaker(undefined, group, 'admin'), speaker(undefined, group)];
  const { id } = workspaces.store.create('kelas', admin.actor, 'group');
  workspaces.store.share(id, [member.actor.person.id]);
  await member.command('use kelas');
  await expect(member.tool(page)).rejects.toThrow('admins');
  expect(await member.command('files')).toContain('is empty');
});
