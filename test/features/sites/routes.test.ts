import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../../src/operator/server/listen.ts';
import { capturedLog, freePort } from '../../support/basics.ts';
import { setUpWorkspaces } from '../workspaces/setup.ts';
import { siteAppOf } from './setup.ts';

async function startSite(files) {
  const parts = setUpWorkspaces();
  const id = await parts.create({ 'index.html': '<h1>Halo</h1>', ...files });
  parts.workspaces.store.publish(id, '', 'whole');
  const { log, lines } = capturedLog();
  const port = await freePort();
  const server = await listen(siteAppOf(parts.workspaces, log).fetch, {
    host: '127.0.0.1',
    port,
    setting: 'PORT',
  });
  onTestFinished(() => server.close());
  return {
    ...parts,
    id,
    port,
    lines,
    get: (path, options) => fetch(`http://127.0.0.1:${port}/site/${id}${path}`, options),
    /** The whole response but its date, to a request that no client has tidied. */
    async raw(target, method = 'GET') {
      const socket = connect(port, '127.0.0.1');
      socket.write(`${method} ${target} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n`);
      return (await text(socket)).replace(/^Date: .*\r\n/m, '');
    },
  };
}

test('serves files with their types, each in a sandbox without its origin', async () => {
  const { get } = await startSite({
    'app.mjs': 'x',
    'data é/日本 1.json': '{}',
    noext: 'x',
    'a.constructor': 'x',
    'empty.css': '',
  });
  for (const [path, status, type] of [
    ['/', 200, 'text/html; charset=utf-8'],
    ['/app.mjs?v=2', 200, 'text/javascript; charset=utf-8'],
    ['/data é/日本 1.json', 200, 'application/json'],
    ['/a.constructor', 200, 'application/octet-stream'],
    ['/noext', 200, 'application/octet-stream'],
    ['/empty.css', 200, 'text/css; charset=utf-8'],
    ['/missing', 404, 'text/html; charset=utf-8'],
  ]) {
    const response = await get(path);
    expect([path, response.status, response.headers.get('content-type')]).toEqual([path, status, type]);
    expect(response.headers.get('content-security-policy')).toMatch(/^sandbox allow-scripts/);
    expect(response.headers.get('content-security-policy')).not.toContain('allow-same-origin');
    expect(response.headers.get('x-content-type-options')).toBe('nosniff');
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
  }
});

test('everything that is not a published file gets the same 404, byte for byte', async () => {
  const { home, id, create, raw } = await startSite({
    '.env': 'x',
    '.git/config': 'x',
    'node_modules/a/index.html': 'x',
    'assets/a.css': 'x',
  });
  const unpublished = await create({ 'index.html': 'private' });
  writeFileSync(home.envFile, 'decoy');
  symlinkSync(home.envFile, join(home.workspaces, id, 'link.txt'));
  expect(await raw(`/site/${id}/assets/a.css`)).toMatch(/^HTTP\/1.1 200/);

  const the404 = await raw('/site/unknown/');
  expect(the404).toMatch(/^HTTP\/1.1 404/);
  const inside = String.raw`missing .env %2eenv .git/config node_modules/a/ node_modules/a assets assets/ assets%2Fa.css
    assets//a.css link.txt index.html/ index.html%00 %2e%2e/%2e%2e/.env ../../../.env ..%2f..%2f..%2f.env
    %252e%252e/%252e%252e/.env ..\..\..\.env ..%5c..%5c.env %zz %c0%ae ${'a'.repeat(300)} ${'a/'.repeat(99)}`.split(
    /\s+/,
  );
  const others = ['/', '/site', '/site/', '/healthz', '/api/status', `/site/${unpublished}`, `/site/${unpublished}/`];
  for (const target of [...inside.map((path) => `/site/${id}/${path}`), ...others]) {
    expect(await raw(target), target).toBe(the404);
  }
  expect(await raw(`/site/${id}/`, 'POST')).toBe(the404);
  expect(await raw(`/site/${id}/`, 'OPTIONS')).toBe(await raw('/site/unknown/', 'OPTIONS'));
});

test('a published folder is all that is served, and only until it is unpublished', async () => {
  const { workspaces, id, get } = await startSite({ 'public/index.html': 'public', 'notes.txt': 'x' });
  workspaces.store.publish(id, 'public', 'whole');
  expect(await (await get('/')).text()).toBe('public');
  expect((await get('/notes.txt')).status).toBe(404);
  workspaces.store.unpublish(id);
  expect((await get('/')).status).toBe(404);
});

test('a folder is redirected to its trailing slash', async () => {
  const { id, get } = await startSite({ 'a b/index.html': 'nested' });
  expect((await get('')).url).toMatch(new RegExp(`/site/${id}/$`));
  const nested = await get('/a b?q=1');
  expect(nested.url).toMatch(/\/a%20b\/\?q=1$/);
  expect(await nested.text()).toBe('nested');
});

test('answers HEAD and revalidation, and shows an edit at once', async () => {
  const { id, get, write } = await startSite();
  const head = await get('/', { method: 'HEAD' });
  expect([head.status, head.headers.get('content-length'), await head.text()]).toEqual([200, '13', '']);
  const headers = { 'If-None-Match': head.headers.get('etag') };
  expect((await get('/', { headers })).status).toBe(304);
  await write(id, 'index.html', '<h1>Baru</h1>');
  expect(await (await get('/', { headers })).text()).toBe('<h1>Baru</h1>');
});

test('streams a large file, whole or by range', async () => {
  const video = randomBytes(300_000);
  const { get } = await startSite({ 'a.mp4': video });
  for (const [range, status, expected] of [
    ['', 200, video],
    ['bytes=2-5', 206, video.subarray(2, 6)],
    ['bytes=60000-', 206, video.subarray(60_000)],
    ['bytes=-10', 206, video.subarray(-10)],
    ['bytes=300000-', 416, Buffer.alloc(0)],
  ]) {
    const response = await get('/a.mp4', { headers: { Range: range } });
    expect([range, response.status, expected.equals(Buffer.from(await response.arrayBuffer()))]).toEqual([
      range,
      status,
      true,
    ]);
  }
});

test('an unexpected error is the same 404 to the visitor, and is logged once for the operator', async () => {
  const { workspaces, id, raw, lines } = await startSite();
  const the404 = await raw(`/site/${id}/missing`);
  expect(lines).toEqual([]);
  vi.spyOn(workspaces, 'openSiteFile').mockRejectedValue(new Error('EMFILE'));
  expect([await raw(`/site/${id}/`), await raw(`/site/${id}/`)]).toEqual([the404, the404]);
  expect(lines).toEqual([expect.stringMatching(/ERROR A site file could not be read.*EMFILE/)]);
});

test('a download is not read ahead into memory, and is cut off when its file changes', async () => {
  const { id, get, write, lines } = await startSite({ 'a.mp4': Buffer.alloc(20_000_000) });
  const response = await get('/a.mp4');
  await write(id, 'a.mp4', 'new');
  await expect(response.arrayBuffer()).rejects.toThrow();
  expect(lines).toEqual([]);
});

test('a few pipelined requests are answered, but a flood of them opens one file and loses its connection', async () => {
  const { workspaces, id, port } = await startSite();
  const request = (more = '') => `GET /site/${id}/ HTTP/1.1\r\nHost: localhost\r\n${more}\r\n`;
  const few = connect(port, '127.0.0.1');
  few.write(request().repeat(3) + request('Connection: close\r\n'));
  expect((await text(few)).match(/Halo/g)).toHaveLength(4);

  const opened = vi.spyOn(workspaces, 'openSiteFile');
  const flood = connect(port, '127.0.0.1').resume();
  flood.write(request().repeat(200));
  await once(flood, 'close');
  expect(opened).toHaveBeenCalledTimes(1);
});
