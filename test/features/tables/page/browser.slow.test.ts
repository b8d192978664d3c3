import { expect, test } from 'vitest';
import { PANEL_HOST, startBrowser } from '../../../support/browser.ts';
import { startPage } from './setup.ts';

test('on a phone, a visitor corrects a refused row, saves it and finds it', async (context) => {
  const browser = await startBrowser(context);
  const { add, link, stored } = await startPage();
  await add({ 1: 'W'.repeat(200), 2: 999_999_999_999_999 }, { 1: 'Budi', 2: 15_000 });
  const page = await browser.newPage({ viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true });
  await page.goto(link.replace('127.0.0.1', PANEL_HOST));
  expect(await page.evaluate(() => [origin, document.documentElement.scrollWidth])).toEqual(['null', 320]);

  await page.getByRole('link', { name: 'Indonesia' }).tap();
  await page.getByText('Tambah catatan').tap();
  await page.getByLabel('nama', { exact: true }).fill('Siti');
  await page.getByLabel('jumlah').fill('banyak');
  await page.getByLabel('lunas').check();
  await page.getByRole('button', { name: 'Simpan' }).tap();
  await page.locator('[aria-invalid]').fill('20rb');
  await page.getByRole('button', { name: 'Simpan' }).tap();
  expect(await page.locator('tr.saved').innerText()).toMatch(/Siti.*20\.000/s);
  await page.reload();
  expect((await stored()).slice(2)).toEqual([{ 1: 'Siti', 2: 20_000, 4: true }]);

  await page.getByRole('searchbox').fill('siti');
  await page.getByRole('button', { name: 'Cari' }).tap();
  await page.waitForURL(/q=siti/);
  expect(await page.locator('dd').innerText()).toMatch(/^Rp\s?20\.000$/);
}, 120_000);
