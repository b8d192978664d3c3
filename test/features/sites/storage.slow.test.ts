import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { devices } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { startBot } from '../../support/bot.ts';
import { openInFirefox, PANEL_HOST, startBrowser } from '../../support/browser.ts';
import { publishSite } from '../../support/visitor.ts';

const PAGE =
  '<!doctype html><script>var name = "Ani"; var seen = { ...localStorage }</script><input><button>Salin</button>';
const PATIENT = { timeout: 60_000 };

/** A network on which saves are slower than page views, so that a reload always overtakes them. */
async function startSlowNetwork({ settings }) {
  const reports = [];
  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    const body = await buffer(incoming).catch(() => undefined);
    if (url.pathname === '/report') reports.push(JSON.parse(url.searchParams.get('seen')));
    if (!body || url.hostname !== PANEL_HOST || !url.pathname.startsWith('/site/')) return outgoing.end();
    const { method, headers } = incoming;
    if (method === 'POST') await sleep(200);
    const target = { host: '127.0.0.1', port: settings.PORT, path: url.pathname + url.search, method, headers };
    return request(target, (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)))
      .on('error', () => outgoing.destroy())
      .end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  return { port, reports, siteOf: ({ id }) => `http://${PANEL_HOST}:${port}/site/${id}/` };
}

async function start(context) {
  const [browser, bot] = await Promise.all([startBrowser(context), startBot()]);
  const { siteOf } = await startSlowNetwork(bot);
  const files = { 'index.html': PAGE, 'dua/index.html': PAGE };
  const kuis = siteOf(await publishSite(bot, 'kuis', files));
  const kas = siteOf(await publishSite(bot, 'kas', files));
  const open = async (phone, url) => {
    const page = await phone.newPage();
    await page.goto(url);
    return page;
  };
  const saved = () => bot.sql('SELECT value FROM storage_items').map(({ value }) => JSON.parse(value));
  return { ...bot, kas, kuis, open, saved, newPhone: () => browser.newContext(devices['Pixel 7']) };
}

const seenIn = (page) => page.evaluate('seen');
const leaveBy = (page, script) => Promise.all([page.waitForEvent('load'), page.evaluate(script)]);

test("storage, randomUUID and the clipboard behave as a browser's own", async (context) => {
  const { kas, open, newPhone } = await start(context);
  const page = await open(await newPhone(), kas);
  const exercise = `[localStorage, sessionStorage].map((s) => {
    s.setItem('a', 1); s.b = { x: 1 }; s[3] = null; s.gone = ''; delete s.gone;
    let full; try { s.setItem('a', 'x'.repeat(6e6)); } catch (error) { full = [error.name, error.code]; }
    const looped = []; for (const key in s) if (s.hasOwnProperty(key)) looped.push(key);
    const keys = Array.from({ length: s.length + 1 }, (_, index) => s.key(index)).sort();
    const own = Object.keys(s).sort(); s.setItem('getItem', 'x'); s.setItem('__proto__', 'p');
    const seen = [s.a, s.getItem('b'), s[3], s.gone, s.getItem('gone'), s.getItem('getItem'), s.getItem('__proto__'), 'a' in s, 'gone' in s,
      keys, own, looped.sort(), full, s instanceof Storage, String(s)];
    s.clear();
    return [...seen, s.length, JSON.stringify(s)];
  })`;
  const ordinary = await page.context().newPage();
  await ordinary.route('**/plain', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await ordinary.goto(new URL('/plain', kas).href);
  expect(await page.evaluate(exercise)).toEqual(await ordinary.evaluate(exercise));
  await ordinary.close();

  expect(await page.evaluate('[isSecureContext, origin, document.compatMode, document.scripts.length, name]')).toEqual([
    false,
    'null',
    'CSS1Compat',
    1,
    'Ani',
  ]);
  expect(await page.evaluate('crypto.randomUUID()')).toMatch(
    /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/,
  );
  await page.evaluate(`document.querySelector('button').onclick = () => navigator.clipboard.writeText('BCA 123 é')`);
  await page.getByText('Salin').tap();
  await page.locator('input').press('Control+v');
  expect(await page.locator('input').inputValue()).toBe('BCA 123 é');
});

test('a write just before a reload, a link or the end of the tab is kept and seen', async (context) => {
  const { kas, open, newPhone, saved } = await start(context);
  const phone = await newPhone();
  const page = await open(phone, kas);
  await leaveBy(page, `localStorage.a = 'reload'; sessionStorage.s = 'tab'; location.reload()`);
  expect(await seenIn(page)).toEqual({ a: 'reload' });
  await leaveBy(
    page,
    `addEventListener('beforeunload', () => { localStorage.b = 'last' }); localStorage.clear(); location.href = 'dua/'`,
  );
  expect([await seenIn(page), await page.evaluate('sessionStorage.s')]).toEqual([{ b: 'last' }, 'tab']);
  await leaveBy(page, `localStorage.photo = 'x'.repeat(300000); location.href = '../'`);
  expect((await seenIn(page)).photo).toHaveLength(300_000);

  await page.evaluate(async () => {
    localStorage.clear();
    // Past the pace of saving, so that the last ones still wait when the tab closes.
    for (let score = 1; score <= 40; score++)
      await new Promise((next) => setTimeout(next, 0, localStorage.setItem('score', score)));
  });
  await page.close();
  await expect.poll(saved, PATIENT).toContain('40');
  const later = await open(phone, kas);
  expect([await seenIn(later), await later.evaluate('sessionStorage.length')]).toEqual([{ score: '40' }, 0]);
});

test('S4: two visitors and two sites each have their own, and two tabs share theirs', async (context) => {
  const { kas, kuis, open, newPhone, saved, say } = await start(context);
  const [ani, budi] = [await newPhone(), await newPhone()];
  const pages = [await open(ani, kas), await open(ani, kuis), await open(budi, kas), await open(budi, kuis)];
  const secondTab = await open(ani, kas);
  for (const [index, page] of pages.entries()) await page.evaluate(`localStorage.own = 'secret ${index}'`);
  await secondTab.evaluate(`localStorage.second = 'tab'`);
  await expect.poll(saved, PATIENT).toHaveLength(5);
  const heard = await secondTab.evaluate(`new Promise((resolve) => {
    addEventListener('storage', ({ key }) => { clearInterval(look); resolve([key, localStorage[key]]); });
    const look = setInterval(() => document.dispatchEvent(new Event('visibilitychange')), 500);
  })`);
  expect(heard).toEqual(['own', 'secret 0']);

  for (const [page, other] of [
    [pages[0], kuis],
    [pages[1], kas],
  ]) {
    const fetched = await page.evaluate(async (url) => {
      await new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src: url, onload })),
      );
      await fetch(url, { headers: { Accept: 'text/html' }, credentials: 'include', mode: 'no-cors' });
      return (await fetch(url, { headers: { Accept: 'text/html' } })).text();
    }, other);
    expect(fetched).toContain('data-start');
    expect(fetched).not.toContain('secret');
    expect(await page.frames()[1].evaluate('seen')).toEqual({});
  }
  for (const [index, page] of pages.entries()) {
    await page.reload();
    expect(await seenIn(page)).toEqual({ own: `secret ${index}`, ...(index === 0 && { second: 'tab' }) });
  }

  await say('ani', '/ws unpublish');
  const [error] = await Promise.all([secondTab.waitForEvent('pageerror'), secondTab.evaluate('localStorage.late = 1')]);
  expect(error.message).toBe('This site has been closed.');
  await secondTab.reload();
  await secondTab.getByText('This page does not exist').waitFor();
});

test('S4: Firefox knows a visitor again by the cookie, and gives it to no frame or fetch', async (context) => {
  const bot = await startBot();
  const { port, reports, siteOf } = await startSlowNetwork(bot);
  const report = (seen) => `fetch('/report?seen=' + encodeURIComponent(JSON.stringify(${seen})), { mode: 'no-cors' })`;
  const neighbour = await publishSite(bot, 'kuis', {
    'index.html': `<body><script type="module">
      const kas = location.hash.slice(1);
      await new Promise((done) => { onmessage = done; document.body.append(Object.assign(document.createElement('iframe'), { src: kas + 'frame.html' })); });
      await fetch(kas, { headers: { Accept: 'text/html' }, credentials: 'include', mode: 'no-cors' });
      const html = await (await fetch(kas, { headers: { Accept: 'text/html' } })).text();
      await ${report(`['neighbour', localStorage.length, sessionStorage.length, html.includes('SECRET')]`)};
      location.href = kas + '?back';</script>`,
  });
  const kas = await publishSite(bot, 'kas', {
    'frame.html': `<script>${report(`['frame', localStorage.length]`)}.then(() => parent.postMessage('', '*'))</script>`,
    'index.html': `<script type="module">
      const views = Number(localStorage.views ?? 0);
      await ${report(`['kas', views, sessionStorage.views ?? null]`)};
      localStorage.own = 'secret'.toUpperCase();
      localStorage.views = sessionStorage.views = views + 1;
      if (views === 0) location.reload();
      if (views === 1) location.href = '?link';
      if (views === 2) location.href = '${siteOf(neighbour)}#' + location.pathname;</script>`,
  });
  openInFirefox(context, siteOf(kas), port);
  await expect.poll(() => reports.length, PATIENT).toBeGreaterThanOrEqual(6);
  expect(reports).toEqual([
    ['kas', 0, null],
    ['kas', 1, '1'],
    ['kas', 2, '2'],
    ['frame', 0],
    ['neighbour', 0, 0, false],
    // Whether the tab is still known after another site depends on how long that took.
    ['kas', 3, expect.toBeOneOf(['3', null])],
  ]);
});
