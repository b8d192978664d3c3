import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { libraryPaths } from '../../src/sandbox/runtimes/node-libraries.ts';
import { tempDir } from '../support/basics.ts';

function install(top, packages) {
  for (const [path, manifest] of Object.entries(packages)) {
    mkdirSync(join(top, path), { recursive: true });
    writeFileSync(join(top, path, 'package.json'), JSON.stringify(manifest));
  }
}

const pathsIn = (top, script, name) => libraryPaths(join(top, script), [name]).map((path) => relative(top, path));

test('hoisted libraries are given one by one, and never the bot that lies among them', () => {
  const top = realpathSync(tempDir());
  install(top, {
    'node_modules/bot': {},
    'node_modules/parser': { dependencies: { entities: '1' }, optionalDependencies: { 'for-windows': '1' } },
    'node_modules/entities': { dependencies: { parser: '1' } },
  });
  const paths = pathsIn(top, 'node_modules/bot/child.js', 'parser');
  expect(paths).toEqual(expect.arrayContaining(['node_modules/parser', 'node_modules/entities']));
  expect(paths.filter((path) => !/\/(parser|entities)(\/package\.json)?$/.test(path))).toEqual([]);
});

test("pnpm's links are followed to each library's own dependencies", () => {
  const top = realpathSync(tempDir());
  const [parser, native] = ['store/parser/node_modules/parser', 'store/native/node_modules/native'];
  install(top, { 'bot/node_modules': {}, [parser]: { optionalDependencies: { native: '1' } }, [native]: {} });
  symlinkSync(join(top, parser), join(top, 'bot/node_modules/parser'));
  symlinkSync(join(top, native), join(top, parser, '../native'));
  expect(pathsIn(top, 'bot/child.js', 'parser')).toEqual(
    expect.arrayContaining(['bot/node_modules/parser', parser, native]),
  );
});
