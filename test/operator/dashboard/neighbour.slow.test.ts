import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { startBot, TOKEN } from '../../support/bot.ts';
import { PANEL_HOST, startBrowser } from '../../support/browser.ts';
import { consoleOf } from '../../support/console.ts';
import { openDashboard } from '../../support/dashboard.ts';
import { createCertificate } from '../../support/whatsapp/certificate.ts';

const GROUP = 'kelas-rahasia';

test('a browser on another machine is sent to TLS, warns once, and then works', async (context) => {
  const [browser, { settings }] = await Promise.all([startBrowser(context), startBot()]);
  const page = await browser.newPage();
  await expect(page.goto(`http://${PANEL_HOST}:${settings.PORT}/`)).rejects.toThrow('ERR_CERT_AUTHORITY_INVALID');
  await page.click('#details-button');
  await page.click('#proceed-link');
  await page.fill('#token', TOKEN);
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Persona' }).click();
  await page.getByText('Nicknames').first().waitFor();
  expect(page.url()).toBe(`https://${PANEL_HOST}:${settings.PORT}/config/persona`);
});

test("D2: neither a neighbour's port nor a member's site gets anything that opens the dashboard", async (context) => {
  const [browser, running, { key, cert, remove }] = await Promise.all([
    startBrowser(context),
    startBot(),
    createCertificate(),
  ]);
  onTestFinished(remove);
  const { bot, say, settings } = running;
  await say('ani', '/help', { group: GROUP });
  await say('ani', '/ws new toko');
  await say('ani', '/ws write index.html\n<h1>Hai</h1>');
  const [site] = /\/site\/\w+\//.exec(await say('ani', '/ws publish'));
  const [link] = /https:\S+/.exec(await consoleOf(bot)(`token ${PANEL_HOST}:${settings.PORT}`));
  const groups = `${new URL(link).origin}/config/groups`;
  const page = await openDashboard(browser, link, { ignoreHTTPSErrors: true });

  const received = [];
  const record = (request, response) => {
    received.push(request.headers);
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': `haikaru-${settings.PORT}=x; Path=/config` });
    response.end('<h1>Neighbour</h1>');
  };
  const others = [new URL(site, link).href];
  for (const [scheme, server] of [
    ['http', http.createServer(record)],
    ['https', https.createServer({ key, cert }, record)],
  ]) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    others.push(`${scheme}://${PANEL_HOST}:${server.address().port}/config/groups`);
  }

  expect(await page.context().cookies()).toEqual([]);
  const sessionKey = await page.evaluate(() => Object.values(localStorage)[0]);
  const tab = await page.context().newPage();
  for (const address of others) {
    await tab.goto(address);
    const got = await tab.evaluate(async (url) => {
      const attempts = [
        async () => Object.values(localStorage).join(),
        async () => (await fetch(url, { credentials: 'include' })).text(),
      ];
      return (await Promise.all(attempts.map((attempt) => attempt().catch(() => '')))).join('');
    }, groups);
    expect(got, address).toBe('');
  }
  expect(received.length).toBeGreaterThan(1);
  expect(JSON.stringify(received)).not.toContain(sessionKey);
  for (const headers of received) {
    expect(await (await fetch(`${running.url}/config/groups`, { headers })).text()).toContain('<h1>Sign in</h1>');
  }

  // The neighbour's cookie has not signed the operator out, in a new tab or through a used link.
  await tab.goto(groups);
  await tab.getByText(GROUP).first().waitFor();
  await tab.goto(link);
  await tab.waitForSelector('nav');
  expect(new URL(tab.url()).pathname).toBe('/config');
});
