// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are pages' sources
import { generateWAMessageContent } from '@whiskeysockets/baileys';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toContent } from '../../../src/channels/whatsapp/outgoing.ts';
import { sitesFeature } from '../../../src/features/sites/index.ts';
import { previewIn } from '../../../src/features/sites/preview.ts';
import { rewrite } from '../../../src/features/sites/rewrite.ts';
import { startBot } from '../../support/bot.ts';
import { VITE_BUILD } from './vite-build.ts';

const OWN = ['a.png', 'a b.png', 'a (1).png', 'a.js', 'img/', 'about', 'about/'];
const has = async (path) => OWN.includes(path);
const served = async (kind, source) =>
  String(await rewrite(Buffer.from(source), { kind, link: 'https://a.test/bot/site/x/', path: ['index.html'], has }));

// `~` marks where the site's folder goes. All else stays.
test.for([
  ['html', `<img src="~/a.png?v=1" alt="/a.png"><IMG SRC = ~/a%20b.png srcset='~/a.png 1x,~/a.png 2x, /b.png 3x'>`],
  ['html', '<a href="~/">/a.png</a><a href=" ~/about#x"><a href="~/about/"><!-- <img src="/a.png"> -->'],
  ['html', '<a href="//a.png"><a href="/\\a.png"><a href="/site/other/"><a href="/../y/a.png"><a href="/config">'],
  ['html', `<p style="background:url('~/a.png')" onclick="location.href='~/'"><style>a{b:url( ~/a.png )}</style>`],
  ['html', '<script>fetch("~/a.js")</script><textarea><img src="/a.png"></textarea><input value="/a.png">'],
  ['html', '<meta http-equiv="refresh" content="0; url=~/about/"><base href="~/">'],
  ['html', '<base href="https://cdn.test/"><img src="/a.png">'],
  ['css', '@import "~/a.js"; a{b:url(~/a.png);content:"/a.png";c:url(/b.png)} /* url(/a.png) */'],
  ['script', 'import a from"~/a.js";import("~/a.js");x=["~/a (1).png",`~/img/${n}.png`,"~/img/p"+n,"~/a.png?"+t]'],
  ['script', 'x=`<a href="~/"><img src="${f(`~/a.png`)}" style="b:url(~/a.png)">`;y="<img src=\\"~/a.png\\">"'],
  ['script', 'a.split("/");b=cdn+"/a.png";c=`${cdn}/a.png`;d="/about";e=`/api/${n}`;f=function(e){return"/"+e}'],
  ['script', `a.endsWith("/a.png");b='see "/a.png"';c.textContent="/a.png";new URL("/a.png","https://b.test")`],
  ['script', 'a=location.origin+"~/a.png";self.webpackChunk=[];n.p="~/";b="/"'],
])('in %s, only addresses of its own files move into the site: %s', async ([kind, marked]) => {
  expect(await served(kind, marked.replaceAll('~', ''))).toBe(marked.replaceAll('~', '/bot/site/x'));
});

test('a long page is rewritten to its end, and one nested past the limit is still served', async () => {
  const long = '<p>Kas <img src="~/a.png"><script>fetch("~/a.js")</script>'.repeat(3000);
  expect(await served('html', long.replaceAll('~', ''))).toBe(long.replaceAll('~', '/bot/site/x'));
  const deep = `${'<b>'.repeat(1_000_000)}<img src="/a.png">`;
  expect((await served('html', deep)) === deep).toBe(true);
});

test('a page gets the Open Graph tags that it lacks, as text and on no new line', async () => {
  expect(await served('html', '<title>"A" &amp;\n&lt;B></title><p>Jam<br>7</p><img src="./a b.png">')).toContain(
    '</title><meta property="og:title" content="&quot;A&quot; &amp; &lt;B&gt;"><meta property="og:description" content="Jam 7">' +
      '<meta property="og:image" content="https://a.test/bot/site/x/a%20b.png"><p>',
  );
  expect(await served('html', '<!DOCTYPE html><svg><title>ikon</title></svg><h1>Kas</h1>')).toContain(
    '<!DOCTYPE html><meta property="og:title" content="Kas"><svg>',
  );
  for (const page of ['<h1>A fragment</h1>', '<title>A</title><meta property="og:title" content="B">'])
    expect(await served('html', page)).toBe(page);
});

async function imported(files) {
  const bot = await startBot();
  await bot.say('ani', '/ws new demo');
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
  const file = { name: 'demo.zip', mime: 'application/zip', base64: Buffer.from(zip).toString('base64') };
  const answer = await bot.say('ani', '/ws import', { file });
  const published = await bot.say('ani', '/ws publish');
  const [root] = /\/site\/\w+\//.exec(published);
  const get = (path, headers = {}) => fetch(bot.url + root + path, { headers, redirect: 'manual' });
  return { ...bot, answer, published, root, get };
}

test('S5: a Vite build serves what it names and no more, with its own lengths, tags and ranges', async () => {
  const { get, root } = await imported({ ...VITE_BUILD, 'data/warga.json': '[]' });
  for (const path of Object.keys(VITE_BUILD)) expect((await get(path)).status, path).toBe(200);
  for (const path of ['data/warga.json', 'DATA/Warga.json', 'data', 'data%2Fkas.json'])
    expect((await get(path)).status, path).toBe(404);
  const style = await get('assets/index-a1.css');
  const text = `body{background:url(${root}assets/bg-d4.svg)}`;
  expect([await style.text(), style.headers.get('Content-Length')]).toEqual([text, String(text.length)]);
  expect(await (await get('assets/index-a1.css', { Range: 'bytes=20-' })).text()).toBe(text.slice(20));
  expect((await get('assets/index-a1.css', { 'If-None-Match': style.headers.get('ETag') })).status).toBe(304);
});

test('a whole project suggests its build', async () => {
  const { answer, published } = await imported({ 'package.json': '{}', 'index.html': '', 'dist/index.html': '' });
  for (const text of [answer, published]) expect(text).toContain('/ws publish dist');
});

test('a site from Windows works as it did there, and its link has a preview', async () => {
  const page = '<meta charset="windows-1252"><title>Caf\xe9 \x96 Ani</title><img src="IMG/caf\xe9.jpg"><a href="menu">';
  const { get, bot, published } = await imported({
    'Index.HTM': Buffer.from(page, 'latin1'),
    'img/Café.JPG': 'photo',
    'Menu/Index.html': '<a href="a.txt"><a href="A.txt">',
    'Menu/a.txt': 'small',
    'Menu/A.txt': 'capital',
  });
  const text = async (path) => (await get(path)).text();
  expect(await text('')).toContain('<title>Café – Ani</title>');
  expect(await Promise.all(['IMG/café.jpg', 'Menu/a.txt', 'Menu/A.txt'].map(text))).toEqual([
    'photo',
    'small',
    'capital',
  ]);
  expect([(await get('menu')).status, (await get('menu/')).status]).toEqual([301, 200]);

  const preview = (message) => previewIn(message, bot.parts.use(sitesFeature), bot.settings);
  const [link] = /http\S+/.exec(published);
  const content = toContent({ text: published }, await preview(`Buka ${link}.`));
  const { extendedTextMessage } = await generateWAMessageContent(content, {});
  expect(extendedTextMessage).toMatchObject({ matchedText: link, title: 'Café – Ani' });
  for (const other of [`${link}_haikaru/login/abc`, link.replace('/site/', '/site/a'), 'https://a.test/'])
    expect(await preview(other), other).toBeUndefined();
});
