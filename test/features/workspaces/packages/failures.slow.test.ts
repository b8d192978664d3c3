import { randomBytes } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { setUp } from './setup.ts';

vi.setConfig({ testTimeout: 240_000 });

// At ABI 1 the kernel does not limit the port, so only the relay keeps an installer from the decoy.
const OLD_KERNEL = { SANDBOX_MAX_LANDLOCK_ABI: '1' };
const OUTSIDE = 'outside the registry';
/** Packs small, but not so small that npm takes it for a bomb. */
const filler = (bytes) => Buffer.concat([randomBytes(2e5)], bytes);

test('a failed npm install says why and changes nothing; a later one keeps the earlier', async (context) => {
  const { registry, decoy, ws, put, tree } = await setUp(context, {
    ...OLD_KERNEL,
    WORKSPACE_QUOTA_MB: '1',
    DISK_BUDGET_MB: '40',
  });
  put({ 'main.js': "console.log(require('first'), require('second'))" });
  registry.addNpm('first');
  await ws('install first');
  registry.addNpm('first', { version: '2.0.0' });
  registry.addNpm('second');
  registry.addNpm('url', { dependencies: { x: decoy.addNpm('x') } });
  registry.addNpm('git', { dependencies: { x: `git+${decoy.url}/x.git` } });
  registry.addNpm('file', { dependencies: { x: 'file:../..' } });
  registry.addNpm('huge', { files: { blob: filler(22e6) } });
  registry.addNpm('wide', { files: { a: filler(11e6), b: filler(11e6) } });
  const before = tree();
  const reasons = { nope: 'not found', 'first@9': 'not available', url: OUTSIDE, git: OUTSIDE, file: OUTSIDE };
  for (const [spec, reason] of Object.entries({ ...reasons, huge: 'too large', wide: 'limit of 20 MB' })) {
    expect.soft(await ws(`install npm ${spec}`), spec).toContain(reason);
    expect(tree()).toEqual(before);
  }
  await ws('install second');
  expect(await ws('run main.js')).toContain('first 1.0.0 second 1.0.0');
  expect(decoy.seen.connections).toBe(0);
});

test('a failed pip install says why and changes nothing; a later one keeps the earlier', async (context) => {
  const { registry, decoy, ws, put, tree } = await setUp(context, OLD_KERNEL);
  put({ 'main.py': 'import first, second\nprint(first.NAME, second.NAME)' });
  registry.addWheel('first');
  registry.addWheel('second');
  await ws('install first');
  registry.addWheel('url', { requires: [`x @ ${decoy.addWheel('x')}`] });
  registry.addWheel('tls', { requires: [`x @ ${decoy.addWheel('x').replace('http', 'https')}`] });
  registry.addWheel('git', { requires: [`x @ git+${decoy.url}/x.git`] });
  registry.routes.set('/simple/source/', '<a href="/files/source-1.0.tar.gz">source-1.0.tar.gz</a>');
  const before = tree();
  const reasons = { nope: 'not found', 'first==9': 'not available', source: 'no wheel' };
  for (const [spec, reason] of Object.entries({ ...reasons, url: OUTSIDE, tls: OUTSIDE, git: OUTSIDE })) {
    expect.soft(await ws(`install pip ${spec}`), spec).toContain(reason);
    expect(tree()).toEqual(before);
  }
  await ws('install second');
  expect(await ws('run main.py')).toContain('first second');
  expect(decoy.seen.connections).toBe(0);
});
