import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../../src/base/errors.ts';
import { Fence } from '../../../src/base/fence/fence.ts';
import { Folder } from '../../../src/base/fence/folder.ts';
import { MAX_DEPTH } from '../../../src/base/fence/limits.ts';
import { parsePath } from '../../../src/base/fence/path.ts';
import { tempDir } from '../../support/basics.ts';

function setUp() {
  const base = tempDir();
  const [root, outside] = [join(base, 'ws'), join(base, 'ws-sibling')];
  fs.mkdirSync(root);
  fs.mkdirSync(outside);
  fs.writeFileSync(join(outside, 'secret'), 'decoy');
  const fence = new Fence(root);
  return {
    base,
    root,
    outside,
    fence,
    read: (path) => fence.read(parsePath(path), 0, 100).bytes.toString(),
    write: async (path, text) => fence.write(parsePath(path), Buffer.from(text)),
    expectOutsideUntouched() {
      expect(fs.readdirSync(outside)).toEqual(['secret']);
      expect(fs.readFileSync(join(outside, 'secret'), 'utf8')).toBe('decoy');
    },
  };
}

function allowRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

test.each(['a.txt', './css//a b.css', '..a/b..', 'tugas/日本語 😀.txt', '%2e%2e/x', '-rf'])(
  'accepts %j',
  async (path) => {
    const { read, write } = setUp();
    await write(path, 'mine');
    expect(read(path)).toBe('mine');
  },
);

test.each(['..', '../ws-sibling/secret', 'a/../b', '/a', 'C:/a', 'c:a', 'a\\b', 'a\0', 'a\nb', '\ud800', 'a\u202eb'])(
  'refuses %j',
  (path) => expect(() => parsePath(path)).toThrow(/not allowed/),
);

test('limits the length of names and the depth of paths', () => {
  expect(parsePath('a/'.repeat(MAX_DEPTH))).toHaveLength(MAX_DEPTH);
  expect(() => parsePath('a/'.repeat(MAX_DEPTH + 1))).toThrow(/too long/);
  expect(() => parsePath('é'.repeat(128))).toThrow(/255 bytes/);
});

test('says why a file cannot be read or written, and leaves no draft', async () => {
  const { base, read, write } = setUp();
  await write('a/b', 'x');
  expect(() => read('nope/b')).toThrow('There is no file "nope/b"');
  expect(() => read('a')).toThrow('is a folder');
  await expect(write('a', 'x')).rejects.toThrow('is a folder');
  await expect(write('a/b/c', 'x')).rejects.toThrow('not an ordinary folder');
  expect(fs.readdirSync(base).sort()).toEqual(['ws', 'ws-sibling']);
});

describe.skipIf(process.platform === 'win32')('with hostile contents', () => {
  test('no path leaves the root', async () => {
    const { base, root, outside, read, write, expectOutsideUntouched } = setUp();
    fs.symlinkSync(outside, join(root, 'link'));
    const piece = fc.constantFrom('..', '.', '', 'a', 'link', 'secret', 'ws-sibling', '\\', '\0', '%2e%2e', outside);
    const paths = fc.array(fc.oneof({ arbitrary: piece, weight: 5 }, fc.string({ unit: 'binary' })), { maxLength: 4 });
    const property = fc.asyncProperty(paths, async (names) => {
      const path = names.join('/');
      expect(await (async () => read(path))().catch(allowRefusal)).not.toBe('decoy');
      await write(path, 'mine').catch(allowRefusal);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
    expectOutsideUntouched();
    expect(fs.readdirSync(base).sort()).toEqual(['ws', 'ws-sibling']);
    expect(fs.readdirSync(root).length).toBeGreaterThan(5);
  });

  test.each([
    ['a link to a file', 'x', (at, outside) => fs.symlinkSync(join(outside, 'secret'), at)],
    ['a link to nothing', 'x', (at, outside) => fs.symlinkSync(join(outside, 'new'), at)],
    ['a link to a folder', 'x/secret', (at, outside) => fs.symlinkSync(outside, at)],
    ['a hard link', 'x', (at, outside) => fs.linkSync(join(outside, 'secret'), at)],
    ['a FIFO', 'x', (at) => execFileSync('mkfifo', [at])],
    ['a FIFO as a folder', 'x/secret', (at) => execFileSync('mkfifo', [at])],
  ])('refuses %s', async (_kind, path, plant) => {
    const { root, outside, fence, read, write, expectOutsideUntouched } = setUp();
    await write('deep/plain', 'mine');
    plant(join(root, 'deep/x'), outside);
    expect(() => read(`deep/${path}`)).toThrow(Refusal);
    await expect(write(`deep/${path}`, 'changed')).rejects.toThrow(Refusal);
    expect(read('deep/plain')).toBe('mine');
    expect((await fence.survey()).files).toMatchObject([{ path: 'deep/plain', size: 4 }]);
    await fence.destroy();
    expect(fs.existsSync(root)).toBe(false);
    expectOutsideUntouched();
  });
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('a folder swapped for a link while it is in use never leads outside', async () => {
    const { root, outside, read, write, expectOutsideUntouched } = setUp();
    await write('real/secret', 'mine');
    fs.symlinkSync(outside, join(root, 'link'));
    const swap = `console.log(); for (;;) for (const name of ['real', 'link']) {
      try { fs.renameSync(name, 'x'); fs.renameSync('x', name); } catch { try { fs.renameSync('x', 'x' + Math.random()); } catch {} }
    }`;
    const child = spawn(process.execPath, ['-e', swap], { cwd: root });
    try {
      await once(child.stdout, 'data');
      const seen = new Set();
      for (let round = 0; round < 5000 || seen.size < 2; round++) {
        seen.add(await (async () => read('x/secret'))().catch(allowRefusal));
      }
      expect(seen).toEqual(new Set(['mine', undefined]));
      for (let round = 0; round < 50; round++) await write('x/secret', 'mine').catch(allowRefusal);
    } finally {
      child.kill('SIGKILL');
      await once(child, 'exit');
    }
    expectOutsideUntouched();
  });

  test('an open folder stays the same folder', async () => {
    const { root, outside, write } = setUp();
    await write('x/secret', 'mine');
    const folder = Folder.descend(root, ['x']);
    fs.renameSync(join(root, 'x'), join(root, 'y'));
    fs.symlinkSync(outside, join(root, 'x'));
    expect(fs.readFileSync(folder.entry('secret'), 'utf8')).toBe('mine');
    folder.close();
  });

  test('counts what hides behind odd names and locked folders', async () => {
    const { root, fence, write } = setUp();
    await write('locked/a', '12345');
    fs.chmodSync(join(root, 'locked'), 0);
    fs.writeFileSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from([0xff, 0xfe])]), '123');
    fs.writeFileSync(join(root, 'two\nlines'), '12');
    expect(await fence.survey()).toMatchObject({ bytes: 10, files: [{ path: 'locked/a', size: 5 }] });
    expect(await fence.destroy()).toBe(10);
  });

  test('notices and removes a tree deeper than any path can name, and keeps no descriptor', async () => {
    const { root, fence } = setUp();
    Folder.descend(root, Array(2500).fill('d'), { create: true }).close();
    const descriptors = fs.readdirSync('/proc/self/fd').length;
    expect((await fence.survey()).overgrown).toBe(true);
    await fence.destroy();
    expect(fs.existsSync(root)).toBe(false);
    expect(fs.readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(descriptors);
  });
});
