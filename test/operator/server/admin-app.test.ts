import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freePort } from '../../support/basics.ts';
import { startBot, TOKEN } from '../../support/bot.ts';

test('D2: without a token the API does not exist', async () => {
  const { url, api } = await startBot({ CONFIG_TOKEN: '' });
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
  expect((await api('status')).status).toBe(404);
  expect((await api('playground', { method: 'POST', body: '{}' })).status).toBe(404);
  expect((await fetch(`${url}/config`)).status).toBe(404);
});

test('D2: only the right token opens the API', async () => {
  const { url, api } = await startBot();
  for (const authorization of ['', 'Bearer', `Bearer ${TOKEN}x`, `Bearer ${TOKEN.slice(1)}`, TOKEN]) {
    expect((await fetch(`${url}/api/status?token=${TOKEN}`, { headers: { authorization } })).status).toBe(401);
  }
  const response = await api('status');
  expect(response.headers.has('access-control-allow-origin')).toBe(false);
  expect(await response.json()).toMatchObject({
    whatsapp: { state: 'off' },
    sandbox: { tier: expect.stringMatching(/basic|partial|full/) },
  });
});

test('S3: with SITE_PORT, each port knows only its own routes', async () => {
  const sitePort = await freePort();
  const { url, say } = await startBot({ SITE_PORT: String(sitePort) });
  await say('ani', '/ws new demo');
  await say('ani', '/ws write index.html\nhai');
  const link = new URL(/http:\S+\/site\/\w+\//.exec(await say('ani', '/ws publish'))[0]);
  expect(link.port).toBe(String(sitePort));
  expect((await fetch(link)).status).toBe(200);
  expect((await fetch(url + link.pathname)).status).toBe(404);
  for (const path of ['/healthz', '/api/status']) {
    expect((await fetch(link.origin + path, { headers: { authorization: `Bearer ${TOKEN}` } })).status).toBe(404);
  }
});

test('the playground names what is wrong with a request, and takes a large file', async () => {
  const { api, say, home } = await startBot();
  const post = async (body) => {
    const response = await api('playground', { method: 'POST', body });
    return [response.status, (await response.json()).error];
  };
  expect(await post('{')).toEqual([400, expect.stringContaining('"JSON"')]);
  expect(await post('{"text":"hi"}')).toEqual([400, expect.stringContaining('"from"')]);
  expect(await post('{"from":"a","file":{"name":"a","mime":"a","base64":"%"}}')).toEqual([
    400,
    expect.stringContaining('"file.base64"'),
  ]);

  const file = { name: '../a.bin', mime: 'application/zip', base64: Buffer.alloc(10_000_000).toString('base64') };
  await say('ani', '/help', { file });
  expect(readdirSync(home.media)).toHaveLength(1);
  expect(await post(' '.repeat(25 * 1024 * 1024))).toEqual([413, expect.stringContaining('24 MB')]);
});
