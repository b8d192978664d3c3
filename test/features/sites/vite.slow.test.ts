import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../scripts/stand-in.ts';
import { startBot } from '../../support/bot.ts';
import { startBrowser } from '../../support/browser.ts';
import { VITE_BUILD } from './vite-build.ts';

test('a default Vite build works in Chromium, with its lazy chunk, pictures and data', async (context) => {
  const page = await (await startBrowser(context)).newPage();
  const { say, url, home } = await startBot();
  await say('ani', '/ws new demo');
  const [root, id] = /\/site\/(\w+)\//.exec(await say('ani', '/ws publish'));
  writeFiles(join(home.workspaces, id), VITE_BUILD);
  const loaded = new Set();
  page.on('response', (response) => response.ok() && loaded.add(response.url().replace(url + root, '')));

  await page.goto(`${url}${root}index.html`);
  for (const name of ['Rp15.000', 'a dan b']) await page.getByRole('heading', { name }).waitFor();
  await expect.poll(() => [...loaded].sort(), { timeout: 20_000 }).toEqual(Object.keys(VITE_BUILD).sort());
});
