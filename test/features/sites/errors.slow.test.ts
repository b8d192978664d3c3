import { devices } from 'playwright-core';
import { expect, test } from 'vitest';
import { startBot } from '../../support/bot.ts';
import { startBrowser } from '../../support/browser.ts';
import { toolResults, workspaceCalls } from '../../support/gateway.ts';

const FILES = {
  'index.html': `<!doctype html>
<button onclick="nothing()">Satu</button><button onclick="pay()">Dua</button><button onclick="load()">Tiga</button>
<script src="js/app.js"></script>
<script type="module" src="js/mod.js"></script>
<script>
try { caught() } catch {}
document.querySelector('#gone').textContent = 'x';
</script>`,
  'js/app.js': `function pay() {
  keranjang.push(1);
}
async function load() {
  await 0;
  throw new RangeError('stok habis');
}`,
  'js/mod.js': '\n\nnull.harga',
  'dua.html': `<script src="/js/bad.js"></script><script src="js/json.js"></script>
<script>document.head.append(Object.assign(document.createElement('script'), { src: 'JS/Late.js' }))</script>`,
  'js/bad.js': '\nkeranjang.push(id;',
  'js/json.js': '\n\nJSON.parse("private")',
  'js/late.js': '\n\n\nlate()',
};

test('a phone reports the real error and line of every kind of script', async (context) => {
  const browser = await startBrowser(context);
  const { say, gateway, url } = await startBot();
  await say('ani', '/ws new toko');
  for (const [path, text] of Object.entries(FILES)) await say('ani', `/ws write ${path}\n${text}`);
  const site = url + /\/site\/\w+\//.exec(await say('ani', '/ws publish'))[0];
  const page = await (await browser.newContext(devices['Pixel 7'])).newPage();
  await page.goto(site);
  for (const name of ['Satu', 'Dua', 'Dua', 'Tiga']) await page.getByText(name).tap();
  await page.goto(`${site}dua.html`);

  async function reported() {
    gateway.script(workspaceCalls({ action: 'info' }), 'Let me see.');
    await say('ani', "it's broken on my phone");
    return toolResults(gateway.requests.at(-1))
      .at(-1)
      .match(/(?<=^- ).*/gm)
      ?.sort();
  }
  await expect
    .poll(reported, { timeout: 20_000, interval: 500 })
    .toEqual([
      expect.stringMatching(/^index.html:2 .*nothing is not defined"$/),
      expect.stringMatching(/^index.html:7 .*Cannot set properties of null/),
      expect.stringMatching(/^js\/app.js:2 .*keranjang is not defined"$/),
      expect.stringMatching(/^js\/app.js:6 "Unhandled rejection: RangeError: stok habis"$/),
      expect.stringMatching(/^js\/bad.js:2 .*SyntaxError/),
      expect.stringMatching(/^js\/json.js:3 .*token 'p' in JSON"$/),
      expect.stringMatching(/^js\/late.js:4 .*late is not defined/),
      expect.stringMatching(/^js\/mod.js:3 .*harga/),
    ]);
});
