import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { toolCalls } from '../../../support/gateway.ts';
import { colourAt, phonePhoto, photosIn, plain } from '../../../support/pictures.ts';
import { idIn } from './setup.ts';

const svg = (inside, size = 'width="200" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${inside}</svg>`;
const BLUE_LEFT = '<rect width="50%" height="100%" fill="blue"/>';

async function withFiles(files) {
  const bot = await startBot({ RUN_MIN_TIER: 'basic' });
  const root = join(bot.home.workspaces, idIn(await bot.say('ani', '/ws new art')));
  mkdirSync(root, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  async function posted(name) {
    const replies = await bot.send('ani', `/ws send ${name}`);
    const { file } = replies.find((reply) => reply.file) ?? expect.fail(JSON.stringify(replies));
    expect(file.mime).toBe('image/png');
    return Buffer.from(file.base64, 'base64');
  }
  return { ...bot, root, posted };
}

const darkest = async (picture) => (await sharp(picture).stats()).channels[1].min;

test("a program's chart is posted as a picture on white", async () => {
  const { say, posted } = await withFiles({
    'chart.js': `
      const chart = require('echarts').init(null, null, { renderer: 'svg', ssr: true, width: 800, height: 500 });
      chart.setOption({
        title: { text: 'Iuran RT 05 & kas 💰' },
        xAxis: { data: ['Januari', 'Februari', 'Maret'] },
        yAxis: {},
        legend: {},
        series: [{ name: 'Pemasukan (Rp)', type: 'bar', color: 'blue', label: { show: true, position: 'top' }, data: [150000, 420000, 275000] }],
      });
      require('fs').writeFileSync('chart.svg', chart.renderToSVGString());`,
  });
  expect(await say('ani', '/ws run chart.js')).toContain('chart.svg');
  const picture = await posted('chart.svg');
  expect(await sharp(picture).metadata()).toMatchObject({ width: 1600, height: 1000, hasAlpha: false });
  expect(await colourAt(picture, 830, 600)).toBe('blue');
  expect(
    await darkest(await sharp(picture).extract({ left: 0, top: 0, width: 1600, height: 100 }).toBuffer()),
  ).toBeLessThan(99);
});

test('an SVG shows the pictures that it holds, and none that it only names', async () => {
  const red = await plain(8, 8).png().toBuffer();
  const image = (address) => `<image href="${address}" width="200" height="100"/>`;
  const { root, posted } = await withFiles({
    'red.png': red,
    'holds.SVG': `\ufeff${svg(image(`data:image/png;base64,${red.toString('base64')}`))}`,
  });
  writeFileSync(join(root, 'names.svg'), svg(['red.png', `file://${root}/red.png`].map(image).join('')));
  expect(await colourAt(await posted('holds.SVG'), 800, 400)).toBe('red');
  expect(await darkest(await posted('names.svg'))).toBe(255);
});

test('an SVG of any stated size is drawn at one size, and a broken or huge file is refused', async () => {
  const { say, posted } = await withFiles({
    'vast.svg': svg(BLUE_LEFT, 'viewBox="0 0 100000 50000"'),
    'broken.svg': svg('\n\n<text>a & b</text>'),
    'huge.svg': svg(' '.repeat(9 * 1024 * 1024)),
  });
  expect(await sharp(await posted('vast.svg')).metadata()).toMatchObject({ width: 1600, height: 800 });
  expect(await say('ani', '/ws send broken.svg')).toContain('line 3 has a mistake');
  expect(await say('ani', '/ws send huge.svg')).toContain('over the 8 MB');
});

test('the model sees the pictures that it reads, without metadata, and only those of its workspace', async () => {
  const { send, say, gateway, root } = await withFiles({ 'a.svg': svg(BLUE_LEFT), 'b.jpg': await phonePhoto() });
  writeFileSync(join(root, '..', 'outside.svg'), svg(BLUE_LEFT));
  const read = (path, more) => ['workspace', { action: 'read', path, ...more }];
  gateway.script(toolCalls(read('a.svg'), read('b.jpg'), read('../outside.svg'), read('a.svg', { lines: '1-' })), 'ok');
  expect((await send('ani', 'check them')).filter(({ file }) => file)).toEqual([]);
  const [drawing, photo, ...others] = photosIn(gateway.requests.at(-1));
  expect(await colourAt(drawing, 100, 100)).toBe('blue');
  expect(photo.includes('the-phone')).toBe(false);
  expect(others).toEqual([]);
  expect(JSON.stringify(gateway.requests.at(-1))).toContain('<rect');
  expect(await say('ani', '/ws read a.svg')).toContain('<rect');
});
