import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Fence } from '../../../src/base/fence/fence.ts';
import { parsePath } from '../../../src/base/fence/path.ts';
import { startBot, TOKEN } from '../../support/bot.ts';
import { startBrowser } from '../../support/browser.ts';

async function publish(files) {
  const { say, url, home } = await startBot();
  await say('ani', '/ws new demo');
  const [path, id] = /\/site\/(\w+)\//.exec(await say('ani', '/ws publish'));
  const fence = new Fence(`${home.workspaces}/${id}`);
  fence.prepare();
  for (const [name, content] of Object.entries(files)) await fence.write(parsePath(name), Buffer.from(content));
  return { say, url, site: url + path };
}

test('a real page works in Chromium, and cannot read what the operator can', async (context) => {
  const browser = await startBrowser(context);
  const other = await publish({ 'index.html': '<h1>Tetangga</h1>' });
  const { say, url, site } = await publish({
    'index.html': `<!doctype html><style>@font-face { font-family: own; src: url(own.ttf) } body { font-family: own }</style>
      <script type="module" src="js/app.js"></script><h1></h1><button onclick="alert('hai')">Sapa</button>
      <form action="привет мир"><input name="q" value="kopi"><button>Kirim</button></form><a href="${other.site}">Lain</a>`,
    'js/app.js': `import { load } from './load.mjs'; document.querySelector('h1').textContent = (await load()).title;`,
    'js/load.mjs': `export const load = async () => (await fetch('日本.json', { headers: { 'Content-Type': 'application/json' } })).json();`,
    '日本.json': '{"title":"Halo"}',
    'привет мир/index.html': '<h1>Terkirim</h1>',
    // Chromium itself depends on fontconfig and on some font.
    'own.ttf': readFileSync(execFileSync('fc-match', ['--format=%{file}', 'sans'], { encoding: 'utf8' })),
  });
  const operator = await browser.newContext({ extraHTTPHeaders: { Authorization: `Bearer ${TOKEN}` } });
  const page = await operator.newPage();
  const heading = (name) => page.getByRole('heading', { name }).waitFor();

  await page.goto(site);
  await heading('Halo');
  expect(await page.evaluate(async () => (await document.fonts.load('1em own')).map(({ status }) => status))).toEqual([
    'loaded',
  ]);
  const alerts = [];
  page.on('dialog', (dialog) => {
    alerts.push(dialog.message());
    return dialog.accept();
  });
  await page.getByText('Sapa').click();
  expect(alerts).toEqual(['hai']);
  await page.getByText('Kirim').click();
  await heading('Terkirim');
  expect(decodeURI(page.url())).toBe(`${site}привет мир/?q=kopi`);

  await page.goto(site);
  await say('ani', '/ws write 日本.json\n{"title":"Baru"}');
  await page.reload();
  await heading('Baru');
  await expect(page.evaluate(() => indexedDB.open('a'))).rejects.toThrow('SecurityError');
  await expect(page.evaluate(() => document.cookie)).rejects.toThrow('sandboxed');

  const read = (tab, path) =>
    tab.evaluate(
      (path) =>
        fetch(path).then(
          (response) => response.status,
          () => 'blocked',
        ),
      path,
    );
  const own = await operator.newPage();
  await own.goto(`${url}/healthz`);
  expect(await read(own, '/api/status')).toBe(200);
  expect(await read(own, '/config')).toBe(200);
  await own.close();
  expect([await read(page, '/api/status'), await read(page, '/config')]).toEqual(['blocked', 'blocked']);
  const framed = page.evaluate(async () => {
    const frame = Object.assign(document.createElement('iframe'), { src: '/api/status' });
    await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
    return frame.contentWindow.document.body.textContent;
  });
  await expect(framed).rejects.toThrow('SecurityError');

  await page.getByText('Lain').click();
  await heading('Tetangga');
});
