import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { tempDir } from './basics.ts';
import { startBot, TOKEN } from './bot.ts';

/** A bot whose AI is not locked by the environment, with `env` as its `.env` file. */
export async function startConfigurable(env = '', values = {}) {
  const dir = tempDir();
  writeFileSync(join(dir, '.env'), env);
  return startBot({ AI_BASE_URL: '', AI_API_KEY: '', AI_MODEL: '', ...values }, { dir });
}

/** Signs in over plain HTTP requests, as the page's script would. `seen` collects every answer, headers included. */
export async function signIn({ url }, token = TOKEN) {
  const body = new URLSearchParams({ token });
  const response = await fetch(`${url}/config/sign-in`, { method: 'POST', headers: { origin: url }, body });
  expect(response.status).toBe(200);
  const [, key] = /data-session-key="([^"]+)"/.exec(await response.text());
  const seen = [];
  async function request(path, init) {
    const answer = await fetch(`${url}/config${path}`, init);
    const text = await answer.text();
    seen.push(`${JSON.stringify([...answer.headers])}${text}`);
    return { status: answer.status, text };
  }
  return {
    key,
    seen,
    get: async (path = '') => (await request(path, { headers: { 'x-session-key': key } })).text,
    async post(path, fields = {}, headers = {}) {
      const all = { origin: url, 'x-session-key': key, ...headers };
      const { status, text } = await request(path, { method: 'POST', headers: all, body: new URLSearchParams(fields) });
      return { status, ...JSON.parse(text) };
    },
  };
}

/** A Chromium page at `link`, which signs in. The test fails on a script error, a breach of the CSP or a request elsewhere. */
export async function openDashboard(browser, link, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
  page.on(
    'request',
    (request) =>
      [`${new URL(link).origin}/`, 'data:'].some((start) => request.url().startsWith(start)) ||
      faults.push(request.url()),
  );
  onTestFinished(() => expect(faults).toEqual([]));
  page.setDefaultTimeout(20_000);
  await page.goto(link);
  await page.waitForSelector('nav');
  return page;
}
