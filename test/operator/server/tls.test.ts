import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, expect, test, vi } from 'vitest';
import { createAdminApp } from '../../../src/operator/server/admin-app.ts';
import { startBot, TOKEN } from '../../support/bot.ts';
import { consoleOf } from '../../support/console.ts';

afterEach(() => vi.useRealTimers());

const NODE = 'node1.example.com:25565';

/** A request to the bot's port from a browser that believes it is at `NODE`. */
async function visit(client, { settings }, path, { headers, body } = {}) {
  const request = client.request({
    host: '127.0.0.1',
    port: settings.PORT,
    path,
    method: body ? 'POST' : 'GET',
    headers: { host: NODE, origin: `https://${NODE}`, ...headers },
    agent: false,
    rejectUnauthorized: false,
  });
  const [response] = await once(request.end(body), 'response');
  const certificate = response.socket.getPeerX509Certificate?.();
  return { status: response.statusCode, to: response.headers.location, certificate, text: await text(response) };
}

const shown = async (running) => (await visit(https, running, '/healthz')).certificate;

test('D2: another machine is sent to TLS before a token, a link or a session counts', async () => {
  const running = await startBot();
  const body = `token=${TOKEN}`;
  const signedIn = await visit(https, running, '/config/sign-in', { body });
  const headers = { 'x-session-key': /data-session-key="(\w+)"/.exec(signedIn.text)[1] };
  const { pathname, search } = new URL(running.bot.signInLink().url);
  for (const [path, options] of [
    ['/config'],
    ['/config/groups?q=a', { headers }],
    ['/config/sign-in', { body }],
    ['/config/settings', { headers, body: 'AI_MAX_STEPS=7' }],
    [pathname + search],
  ]) {
    expect(await visit(http, running, path, options)).toEqual({ status: 303, to: `https://${NODE}${path}`, text: '' });
  }
  expect(running.settings.AI_MAX_STEPS).toBe(30);
  expect((await visit(https, running, pathname, { body: search.slice(1) })).status).toBe(401);
  // Members get links that open without a warning.
  expect((await visit(https, running, '/config', { headers })).text).toContain(`value="http://${NODE}"`);
});

test('who counts as another machine', async () => {
  const { bot, settings } = await startBot();
  const app = createAdminApp(bot.parts);
  for (const [remoteAddress, host, headers, to] of [
    ['127.0.0.1', 'localhost:81', {}, null],
    ['::ffff:127.0.0.1', '127.0.0.1:81', {}, null],
    ['::1', '[::1]:81', {}, null],
    ['192.0.2.7', 'admin.example.com', { 'x-forwarded-proto': 'https' }, null],
    ['192.0.2.7', 'localhost:81', {}, 'https://localhost:81/config'],
    ['2001:db8::7', '[2001:db8::1]:81', {}, 'https://[2001:db8::1]:81/config'],
    ['127.0.0.1', '127.0.0.1.example.com:81', {}, 'https://127.0.0.1.example.com:81/config'],
    ['127.0.0.1', 'localhost:81', { 'x-forwarded-host': 'a.example' }, `https://a.example:${settings.PORT}/config`],
  ]) {
    const request = new Request(`http://${host}/config`, { headers });
    const response = await app.fetch(request, { incoming: { socket: { remoteAddress } } });
    expect([host, response.status, response.headers.get('location')]).toEqual([host, to ? 303 : 200, to]);
  }
});

test('sites, the health check and the bearer API answer either way', async () => {
  const running = await startBot();
  await running.say('ani', '/ws new toko');
  await running.say('ani', '/ws write index.html\n<h1>Hai</h1>');
  const [site] = /\/site\/\w+\//.exec(await running.say('ani', '/ws publish'));
  for (const client of [http, https]) {
    for (const path of [site, '/healthz', '/api/status']) {
      expect((await visit(client, running, path, { headers: { authorization: `Bearer ${TOKEN}` } })).status).toBe(200);
    }
  }
});

test('the certificate is made on first use, kept private, and replaced only when it must be', async () => {
  const first = await startBot();
  const path = join(first.home.tls, 'self-signed.pem');
  expect(existsSync(path)).toBe(false);
  const [made, same] = await Promise.all([shown(first), shown(first)]);
  expect(same.fingerprint256).toBe(made.fingerprint256);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect([made.ca, made.keyUsage, made.checkHost('localhost')]).toEqual([false, ['1.3.6.1.5.5.7.3.1'], 'localhost']);
  expect(await consoleOf(first.bot)(`token ${NODE}`)).toContain(made.fingerprint256.replaceAll(':', '').toLowerCase());
  expect(await consoleOf(first.bot)('token https://admin.example.com:8443')).not.toContain('not private');
  await first.stop();

  const second = await startBot({}, { dir: first.dir });
  const seen = new Set([made.fingerprint256]);
  const start = Date.now();
  for (const [days, total] of [
    [360, 1],
    [370, 2],
    [0, 3],
  ]) {
    vi.setSystemTime(start + days * 86_400_000);
    expect(seen.add((await shown(second)).fingerprint256).size).toBe(total);
  }
  await second.stop();
  writeFileSync(path, 'damaged');
  expect(seen.has((await shown(await startBot({}, { dir: first.dir }))).fingerprint256)).toBe(false);
});

test("the operator's certificate is taken up without a restart, and a broken one is named", async () => {
  const [running, other] = [await startBot(), await startBot()];
  const [made, own] = [await shown(running), await shown(other)];
  const supply = (name) => copyFileSync(join(other.home.tls, 'self-signed.pem'), join(running.home.tls, name));
  supply('fullchain.pem');
  for (let count = 0; count < 2; count++) expect((await shown(running)).fingerprint256).toBe(made.fingerprint256);
  expect(running.lines).toEqual([expect.stringContaining('privkey.pem')]);
  supply('privkey.pem');
  expect((await shown(running)).fingerprint256).toBe(own.fingerprint256);
  expect(await consoleOf(running.bot)(`token ${NODE}`)).not.toContain('not private');
});

test('a broken handshake or a silent visitor ends only that connection, and no dashboard means no TLS', async () => {
  const running = await startBot();
  for (const bytes of ['', '\x16', '\x16\x03\x01\x00\x05hello']) {
    await once(connect(running.settings.PORT, '127.0.0.1').end(bytes).resume(), 'close');
  }
  expect((await visit(https, running, '/healthz')).text).toBe('ok');
  const off = await startBot({ CONFIG_TOKEN: '' });
  await expect(shown(off)).rejects.toThrow();
  expect(readdirSync(off.home.tls)).toEqual([]);
});
