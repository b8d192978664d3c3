import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Refusal } from '../../../src/base/errors.ts';
import { isSafeName } from '../../../src/base/fence/path.ts';
import { pack } from '../../../src/features/workspaces/archive/pack.ts';
import { cleanName, unpack } from '../../../src/features/workspaces/archive/unpack.ts';

const { signal } = new AbortController();
const text = Buffer.from('hello '.repeat(50));
const zipOf = (...names) => Buffer.from(zipSync(Object.fromEntries(names.map((name) => [name, text]))));
const pathsIn = async (zip) => (await unpack(zip, [], signal)).files.map(({ path }) => path.join('/'));
/** A zip of one file, with bytes changed in its entry in the list of contents. */
function altered(offset, bytes) {
  const zip = zipOf('cafe.txt');
  zip.set(bytes, zip.indexOf('PK\x01\x02') + offset);
  return zip;
}

test.each([
  ['a top folder', zipOf('site/a', 'site/css/b', '__MACOSX/site/._a', 'site/.DS_Store'), ['a', 'css/b']],
  ['two top folders', zipOf('js/a', 'css/b'), ['js/a', 'css/b']],
  ['backslashes', zipOf('a', 'css\\', 'css\\b'), ['a', 'css/b']],
  ['packages and git', zipOf('p/a', 'p/node_modules/x/i.js', 'p/.git/HEAD'), ['a']],
  ['a name from macOS', zipOf('cafe\u0301.txt'), ['café.txt']],
  ['a name in code page 437', altered(49, [0x82]), ['café.txt']],
  ['a control character', zipOf('a\nb.txt'), ['a_b.txt']],
])('unpacks a zip with %s', async (_, zip, paths) => {
  expect(await pathsIn(zip)).toEqual(paths);
});

test.each([
  ...['../a', 'a/../../b', '..\\a', '/a', 'C:\\a'].map((name) => [name, zipOf('fine', name), 'leads out']),
  ['a link', altered(40, [0xff, 0xa1]), 'is a link'],
  ['a password', altered(8, [1]), 'password'],
  ['LZMA', altered(10, [14]), 'compression'],
  ['a wrong checksum', altered(16, [0, 0]), 'damaged'],
  ['an understated size', altered(24, [5, 0]), 'damaged'],
  ['a huge file', altered(27, [3]), 'too large'],
  ['its end missing', zipOf('a').subarray(0, -10), 'damaged'],
  ['one name twice', zipOf('x', 'a/b', 'a\\b'), 'two files'],
  ['no files', zipOf(), 'no files'],
  ['2001 files', zipOf(...Array.from({ length: 2001 }, (_, index) => `f${index}`)), 'too many'],
])('refuses a zip with %s', async (_, zip, message) => {
  await expect(pathsIn(zip)).rejects.toThrow(message);
});

test('damage to any byte gives the true contents or a refusal', async () => {
  const whole = zipOf('a.txt', 'b/c.txt');
  for (const index of whole.keys()) {
    const zip = Buffer.from(whole);
    zip[index] ^= 0xff;
    const result = await unpack(zip, [], signal).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(Refusal);
    else for (const file of result.files) expect(await file.bytes()).toEqual(text);
  }
});

test('any name is made safe, and a long one keeps its extension', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 300 }), (name) => isSafeName(cleanName(name))),
    { seed: 1 },
  );
  expect(cleanName(`${'é'.repeat(900)}.pdf`)).toBe(`${'é'.repeat(125)}.pdf`);
});

function folderOf(contents) {
  return {
    survey: async () => ({ files: Object.entries(contents).map(([path, { length }]) => ({ path, size: length })) }),
    read: (path, start, length) => ({ bytes: contents[path.join('/')].subarray(start, start + length) }),
  };
}

test('what is packed unpacks to the same files', async () => {
  const contents = {
    'public/empty': Buffer.alloc(0),
    'public/exact': Buffer.alloc(256 * 1024, 'abc'),
    'public/写真.bin': randomBytes(300_000),
  };
  const { bytes } = await pack(folderOf({ ...contents, 'node_modules/a.js': text }), 'demo', signal);
  const { files, leftOut } = await unpack(bytes, [], signal);
  expect([files.map(({ path }) => path.join('/')), leftOut]).toEqual([Object.keys(contents), 0]);
  for (const file of files) expect(contents[file.path.join('/')].equals(await file.bytes())).toBe(true);
});
