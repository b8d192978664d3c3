import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { npmRegistry } from '../../../../src/features/workspaces/packages/npm-registry.ts';
import { startRelay } from '../../../../src/features/workspaces/packages/relay.ts';

test('a large page is served with its files, and a huge one is refused', async () => {
  const registry = createServer(({ url }, response) => {
    if (url.endsWith('.tgz')) return response.end(url);
    const release = (n) => [
      n,
      { name: 'a', version: String(n), dist: { tarball: `/${n}.tgz` }, deprecated: 'x'.repeat(1000) },
    ];
    const versions = Object.fromEntries(Array.from({ length: url === '/huge' ? 17_000 : 3_000 }, (_, n) => release(n)));
    return response.end(JSON.stringify({ name: 'a', versions }));
  }).listen(0, '127.0.0.1');
  await once(registry, 'listening');
  const relay = await startRelay(`http://127.0.0.1:${registry.address().port}`, npmRegistry, 1000);
  onTestFinished(() => void [relay.close(), registry.close()]);

  const { versions } = await (await fetch(`${relay.origin}/large`)).json();
  expect(versions[2999].dist.tarball).toContain(relay.origin);
  expect(await (await fetch(versions[2999].dist.tarball)).text()).toBe('/2999.tgz');
  expect([(await fetch(`${relay.origin}/huge`)).status, relay.incident()]).toEqual([404, { kind: 'tooComplex' }]);
});
