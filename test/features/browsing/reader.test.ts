import { once } from 'node:events';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isPublicAddress } from '../../../src/base/net/public-address.ts';
import { readHtml } from '../../../src/features/browsing/html.ts';
import { createReader } from '../../../src/features/browsing/reader.ts';
import { answer, startSite } from '../../support/web.ts';

const NEVER = new AbortController().signal;
const HTML = { 'content-type': 'text/html' };
const read = (network, url, seconds) => createReader(network, seconds)(new URL(url), NEVER);
async function readRoute(route, seconds) {
  const site = await startSite({ '/': route });
  return read(site.network, site.url, seconds);
}

test('D7: the real check refuses loopback, by address and by name, before any request', async () => {
  const site = await startSite({ '/': 'rahasia' });
  const network = { ...site.network, allows: isPublicAddress };
  for (const url of [site.url, site.named]) await expect(read(network, url)).rejects.toThrow('private network');
  expect(site.requests).toEqual([]);
});

test('D7: a name is resolved once for a connection, and every answer must pass', async () => {
  const { network, named, requests } = await startSite({ '/': 'halo' });
  expect((await read(network, named)).text).toBe('halo');
  expect(network.resolve.mock.calls).toEqual([['localhost']]);

  network.resolve.mockResolvedValueOnce(Array(2).fill({ address: '127.0.0.1', family: 4 }));
  network.allows.mockReturnValueOnce(true).mockReturnValueOnce(false);
  await expect(read(network, named)).rejects.toThrow('private network');
  network.resolve.mockRejectedValueOnce(new Error('ENOTFOUND'));
  await expect(read(network, named)).rejects.toThrow('was not found');
  expect(requests).toHaveLength(1);
});

test.for(['url', 'named'])('D7: a redirect is checked anew (%s)', async (form) => {
  const site = await startSite({ '/': answer(302, { location: '/b', 'set-cookie': 'a=1' }), '/b': 'tiba' });
  site.network.allows.mockReturnValueOnce(true).mockReturnValueOnce(false);
  await expect(read(site.network, site[form])).rejects.toThrow('private network');
  expect(site.requests.map(({ path }) => path)).toEqual(['/']);

  expect((await read(site.network, site[form])).url.pathname).toBe('/b');
  expect(site.requests.at(-1).headers.cookie).toBeUndefined();
});

test('a loop ends after five redirects', async () => {
  const site = await startSite({ '/': answer(301, { location: '/' }) });
  await expect(read(site.network, site.url)).rejects.toThrow('keeps redirecting');
  expect(site.requests).toHaveLength(6);
});

test.for([
  ['other than a web page', answer(302, { location: 'data:text/html,x' })],
  ['does not exist', answer(404, HTML)],
  ['wants a login', answer(403, HTML)],
  ['an error (503)', answer(503, HTML)],
  ['is a file', answer(200, { 'content-type': 'application/pdf' }, '%PDF')],
  ['is a file', answer(200, {}, Buffer.alloc(20))],
  ['may need JavaScript', '<div id="app"></div><script>start()</script>'],
  ['answer was broken', answer(200, { ...HTML, 'content-encoding': 'gzip' }, 'not gzip')],
  ['answer was broken', answer(101, { connection: 'upgrade', upgrade: 'websocket' })],
  ['answer was broken', (response) => response.write('half', () => response.destroy())],
])('a failure says %j', ([words, route]) => expect(readRoute(route)).rejects.toThrow(words));

test('a page that never ends is given up, and its connection closed', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  let closed;
  const route = (response) => {
    closed = once(response, 'close');
    // The time runs out only now, so that there is a connection to close.
    response.write('<p>', () => vi.advanceTimersByTime(5000));
  };
  await expect(readRoute(route, 5)).rejects.toThrow('did not load within');
  await expect(closed).resolves.toEqual([]);
});

test('the size counts after decompression', async () => {
  const body = gzipSync(`<p>awal</p><!--${' '.repeat(20_000_000)}--><p>akhir</p>`);
  const page = await readRoute(answer(200, { ...HTML, 'content-encoding': 'gzip' }, body));
  expect(page).toMatchObject({ text: 'awal', cut: true });
});

const WORDS = '<p>“Café”</p>';
const LEGACY = Buffer.from('<p>\x93Caf\xe9\x94</p>', 'latin1');
test.for([
  [HTML, WORDS],
  [HTML, `\ufeff${WORDS}\r\n`],
  [HTML, Buffer.from(`\ufeff${WORDS}`, 'utf16le')],
  [HTML, LEGACY],
  [HTML, Buffer.concat([Buffer.from('<meta charset="iso-8859-1">'), LEGACY])],
  [HTML, '<P>&ldquo;Caf&eacute;&#8221;'],
  [{ 'content-type': 'TEXT/HTML; charset="windows-1252"' }, LEGACY],
  [{ 'content-type': 'text/plain; charset=nonsense' }, '“Café”\r\n'],
  [{ ...HTML, 'content-encoding': 'br' }, brotliCompressSync(WORDS)],
])('copy %# of a page reads the same', async ([headers, body]) => {
  expect((await readRoute(answer(200, headers, body))).text).toBe('“Café”');
});

test('keeps what a reader sees', async () => {
  const html = `<title>Kas &amp; iuran</title><style>p{}</style><nav><a href="/">Beranda</a></nav>
    <h1>Iuran</h1><p>Bayar <b>se</b>belum
    <a href="/jumat">Jumat</a>, 10<sup>3</sup>.<span hidden>abaikan</span>\u{e0041}<svg><title>ikon</title></svg>
    <ul><li>Ani<li><a href="/b">Budi</a></ul><table><tr><th>Nama<th>Rp<tr><td><div>Ani</div><td>5.000</table>
    <pre>if a:\n  b()</pre><footer>Hak cipta</footer>`;
  expect(await readHtml(html, NEVER)).toMatchObject({
    title: 'Kas & iuran',
    text: 'Iuran\n\nBayar sebelum Jumat, 10^3.\n\n- Ani\n- Budi\n\nNama | Rp\nAni | 5.000\n\nif a:\n  b()',
    anchors: [
      { label: 'Jumat', href: '/jumat' },
      { label: 'Budi', href: '/b' },
    ],
  });
  const story = 'kata '.repeat(60).trim();
  expect((await readHtml(`<div>Iklan</div><main>${story}</main>`, NEVER)).text).toBe(story);
});

test('endless nesting stops the parser, and other work runs meanwhile', async () => {
  let ran = false;
  setImmediate(() => {
    ran = true;
  });
  expect(await readHtml(`awal${'<div>'.repeat(500_000)}akhir`, NEVER)).toMatchObject({ text: 'awal', cut: true });
  expect(ran).toBe(true);
});

test('text past the limit is dropped, and the page says so', async () => {
  const page = await readRoute('<p>kata'.repeat(60_000));
  expect(page.text.length).toBeLessThanOrEqual(300_001);
  expect(page.cut).toBe(true);
});
