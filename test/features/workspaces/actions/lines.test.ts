import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idIn, setUpAction } from './setup.ts';

const numbered = (count) => Array.from({ length: count }, (_, n) => `line ${n + 1} of the list 日\n`).join('');

async function withFiles(files) {
  const parts = setUpAction();
  const ani = parts.speaker();
  const id = idIn(await ani.command('new demo'));
  for (const [path, content] of Object.entries(files)) await parts.write(id, path, content);
  return { ...parts, ani, textOf: (path) => readFileSync(join(parts.home.workspaces, id, path), 'utf8') };
}

test('pages end at a line, and add up to the file', async () => {
  const { ani } = await withFiles({ 'a.txt': numbered(900) });
  const pages = await Promise.all([1, 2, 3].map((page) => ani.tool({ action: 'read', path: 'a.txt', page })));
  const texts = pages.map((page) => page.replace(/\n\[Page \d of 3.*$/, ''));
  for (const text of texts) expect(text).toMatch(/^line .*日\n$/s);
  expect(texts.join('')).toBe(numbered(900));
});

test('a range of lines is read as far as a page holds', async () => {
  const { ani } = await withFiles({ 'a b.txt': numbered(900), wide: `a\n${'x'.repeat(9000)}\nb` });
  const read = (lines, path = 'a b.txt') => ani.tool({ action: 'read', path, lines });
  expect(await read('899-950')).toBe('line 899 of the list 日\nline 900 of the list 日\n\n[Lines 899-900 of 900]');
  expect(await ani.command('read a b.txt 7-7')).toBe('```\nline 7 of the list 日\n```\n[Lines 7-7 of 900]');
  expect(await read('200-')).toMatch(/line 519 .*\n\n\[Lines 200-519 of 900. Next: lines=520-]$/);
  expect(await read('2', 'wide')).toMatch(/^x{8000}\n\[Lines 2-2 of 3. Next: page=3]$/);
  await expect(read('901-902')).rejects.toThrow('The last is line 900');
  for (const range of ['0-3', '9-2', 'top']) await expect(read(range)).rejects.toThrow('such as 10-40');
});

test('find takes its text literally, and leaves out packages and binary files', async () => {
  const { ani } = await withFiles({
    'b.js': 'one\r\ntwo\r\nSay("a.b")\r\nfour\r\n',
    'css/a.css': `${'x'.repeat(500)}say("a.b")${'y'.repeat(500)}\nsay("a-b")`,
    'node_modules/p/index.js': 'say("a.b")',
    'c.bin': '\0say("a.b")',
  });
  expect(await ani.command('find say(“a.b”)')).toMatch(
    /^```\nb.js:3: Say\("a.b"\)\ncss\/a.css:1: …x{60}say\("a.b"\)y{130}…\n```$/,
  );
  expect(await ani.tool({ action: 'find', text: 'say', path: 'b.js' })).toBe(
    'b.js-1- one\nb.js-2- two\nb.js:3: Say("a.b")\nb.js-4- four',
  );
  expect(await ani.command('find .*')).toContain('No line has');
  for (const text of ['', 'a\nb', 'x'.repeat(201)])
    await expect(ani.command(`find ${text}`)).rejects.toThrow('on one line');
  await expect(ani.tool({ action: 'find', text: 'a', path: 'cs' })).rejects.toThrow('no file "cs"');
});

test('find counts lines through a large file, and stops at its limit', async () => {
  const { ani } = await withFiles({ 'a.txt': numbered(60_000) });
  expect(await ani.command('find line 59999 ')).toContain('a.txt:59999: line 59999 of');
  expect(await ani.tool({ action: 'find', text: 'list' })).toMatch(/^(a.txt:.*\n){30}\[Only the first 30/);
});

test('several edits are made together or not at all, and answer with the lines as they end up', async () => {
  const { ani, textOf } = await withFiles({ 'a.txt': numbered(20), 'b.txt': 'red' });
  const edits = [
    { old: 'line 15 of', new: 'row 15 of' },
    { old: 'line 2 of', new: 'added\nrow 2 of' },
    { path: 'b.txt', old: 'red', new: 'blue' },
  ];
  const edit = (...list) => ani.tool({ action: 'edit', path: 'a.txt', edits: list });
  await expect(edit(...edits, { old: 'absent', new: 'x' })).rejects.toThrow('Edit 4 of 4 failed');
  expect([textOf('a.txt'), textOf('b.txt')]).toEqual([numbered(20), 'red']);
  expect(await edit(...edits)).toBe(
    'Edited a.txt.\n2: added\n3: row 2 of the list 日\n16: row 15 of the list 日\nEdited b.txt.\n1: blue',
  );
  expect(textOf('b.txt')).toBe('blue');
  expect((await edit({ old: 'added', new: numbered(500) })).split('\n')).toHaveLength(9);
});

test('append adds exactly what the model gives, and a typed line on a line of its own', async () => {
  const { ani, textOf } = await withFiles({ 'a.csv': 'a,b\r\n1,2', photo: Buffer.from([0xff, 0xd8]) });
  await ani.command('append a.csv\n3,4\n5,6');
  expect(textOf('a.csv')).toBe('a,b\r\n1,2\r\n3,4\r\n5,6');
  const append = (content, path = 'new.html') => ani.tool({ action: 'append', path, content });
  await append('<p>one');
  expect(await append('</p>\n')).toContain('continues its last line');
  expect(await append('<p>two')).toBe('Added to new.html (now 17 B).');
  expect(textOf('new.html')).toBe('<p>one</p>\n<p>two');
  await expect(append('x', 'photo')).rejects.toThrow('not UTF-8');
});

test('removing is announced unless the turn itself made all that goes', async () => {
  const { ani, announced } = await withFiles({ old: '1', moved: '2', rewritten: '3', 'docs/old': '4' });
  const turn = ani.turn();
  for (const path of ['tmp/a.js', 'b.js', 'rewritten', 'docs/new', 'theirs'])
    await turn.tool({ action: 'write', path, content: 'x' });
  await ani.command('write theirs\ntyped meanwhile');
  await turn.tool({ action: 'mv', path: 'b.js', to: 'c.js' });
  await turn.tool({ action: 'mv', path: 'moved', to: 'fresh' });
  const older = ['old', 'fresh', 'rewritten', 'docs', 'theirs'];
  for (const path of ['tmp', ...older, 'c.js']) await turn.tool({ action: 'rm', path });
  expect(announced).toEqual(older.map((path) => `Removed ${path}.`));
});
