import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_WORKSPACES } from '../../../../src/features/workspaces/limits.ts';
import { idIn, setUpAction } from './setup.ts';

async function inWorkspace(options) {
  const parts = setUpAction(options);
  const ani = parts.speaker();
  return { ...parts, ani, id: idIn(await ani.command('new demo')) };
}

test.each([
  ['a b.js\n  one\n\ntwo', '  one\n\ntwo'],
  ['"a b.js"\r\n```js\r\none\r\n```\r\n', 'one\n'],
  ['“a b.js”\n\n```\none\n```', 'one\n'],
  ['a b.js ```one\ntwo```', 'one\ntwo'],
  ['a b.js\n```one```', 'one'],
  ['a b.js\n\u00a0\u00a0one\u00a0two', '  one\u00a0two'],
  ['a b.js\ntext\n```\ncode\n```', 'text\n```\ncode\n```'],
])('/ws write %j', async (rest, content) => {
  const { home, ani, id } = await inWorkspace();
  await ani.command(`WRITE ${rest}`);
  expect(readFileSync(join(home.workspaces, id, 'a b.js'), 'utf8')).toBe(content);
});

test.each([
  ['', '/ws publish [folder]'],
  ['constructor', 'Pick one'],
  ['new', 'The name is missing'],
  ['new ../x', 'up to 40 letters'],
  ['new DEMO', 'already exists'],
  ['use', 'The name is missing'],
  ['read', 'The path is missing'],
  ['read ../../.env', 'not allowed'],
  ['write a.js console.log(1)', 'below the command'],
  ['run a.sh', '.js .mjs .cjs'],
  ['run a.js', 'There is no file "a.js"'],
  ['files x', '/ws files [page]'],
  ['publish nowhere', 'not a folder that can be published'],
  ['unpublish other', 'Usage: /ws unpublish'],
])('/ws %s says what is wrong', async (text, message) => {
  const { ani } = await inWorkspace();
  await expect(ani.command(text)).rejects.toThrow(message);
});

test('a person starts without a workspace and may create a limited number', async () => {
  const ani = setUpAction().speaker();
  await expect(ani.command('files')).rejects.toThrow('/ws new');
  for (let count = 0; count < MAX_WORKSPACES; count++)
    expect(idIn(await ani.command(`new w${count}`))).toHaveLength(26);
  await expect(ani.command('new more')).rejects.toThrow('the limit');
});

test('the pages of a long file add up to the file', async () => {
  const { ani } = await inWorkspace();
  const content = `a${'日😀'.repeat(3000)}`;
  await ani.tool({ action: 'write', path: 'a.txt', content });
  const pages = await Promise.all([1, 2, 3].map((page) => ani.tool({ action: 'read', path: 'a.txt', page })));
  expect(pages.map((page) => page.split('\n')[0]).join('')).toBe(content);
  expect(await ani.command('read a.txt 2')).toContain('Next: /ws read a.txt 3');
  await expect(ani.command('read a.txt 4')).rejects.toThrow('The last is page 3');
});

test('lists files, and does not show binary ones', async () => {
  const { ani, id, write } = await inWorkspace();
  await write(id, 'img/a.png', Buffer.alloc(2048));
  expect(await ani.command('files')).toContain('img/a.png (2 KB)');
  await expect(ani.command('read img/a.png')).rejects.toThrow('not UTF-8 text');
});

test('a run gets its arguments, and both ends of long output are shown', async () => {
  const { home, ani, id, runs } = await inWorkspace({ output: `first${'x'.repeat(99_000)}last` });
  await ani.command('write a.js\n1');
  const reply = await ani.command('run ./a.js "two words" $(id)');
  expect(runs).toMatchObject([{ root: join(home.workspaces, id), entry: 'a.js', args: ['two words', '$(id)'] }]);
  expect(reply).toMatch(/first.*96009 characters left out.*last/s);
});

test('a /ws use typed during a turn does not redirect it, but its own choice does', async () => {
  const { ani } = await inWorkspace();
  const turn = ani.turn();
  expect(await turn.brief()).toContain('"demo"');
  await ani.command('new other');
  expect(await turn.tool({ action: 'files' })).toContain('"demo"');
  await turn.tool({ action: 'use', name: 'other' });
  expect(await turn.tool({ action: 'files' })).toContain('"other"');
});

test('what the model publishes is announced with its link, and audited', async () => {
  const { ani, id, workspaces, announced, audited } = await inWorkspace({ reachable: false });
  expect(await ani.tool({ action: 'publish' })).toContain('no index.html');
  expect(announced[0]).toContain(`http://sites.test/site/${id}/`);
  expect(announced[0]).toContain('PUBLIC_URL');
  await ani.command('write public/index.html\nhi');
  expect(await ani.command('publish public')).toContain('the folder public/');
  expect(await workspaces.openSiteFile(id, [])).toBe('folder');
  await ani.command('unpublish');
  expect(await workspaces.openSiteFile(id, [])).toBeUndefined();
  expect(audited).toEqual([`publish ${id}`, `publish ${id}`, `unpublish ${id}`]);
});

test('a missing argument is named, in words for whoever left it out', async () => {
  const ani = setUpAction().speaker();
  await expect(ani.tool({ action: 'new', name: '  ' })).rejects.toThrow('The name is missing');
  await expect(ani.command('read')).rejects.toThrow('no current workspace');
  await ani.command('new demo');
  for (const verb of ['read', 'write', 'mv', 'rm', 'run', 'send'])
    await expect(ani.command(verb)).rejects.toThrow(`The path is missing. Usage: /ws ${verb}`);
  await expect(ani.command('mv a')).rejects.toThrow('destination (to) is missing');
  await expect(ani.command('install npm')).rejects.toThrow('Usage: /ws install');
  await expect(ani.command('write a')).rejects.toThrow('only the file name');
  await expect(ani.tool({ action: 'write', path: 'a' })).rejects.toThrow('The content is missing');
  await expect(ani.tool({ action: 'edit', old: 'x', new: 'y' })).rejects.toThrow('The path is missing');
  await expect(ani.tool({ action: 'edit', path: 'a', old: 'x' })).rejects.toThrow('edit needs "old"');
  expect(await ani.tool({ action: 'write', path: 'a', content: '' })).toContain('Saved a');
});
