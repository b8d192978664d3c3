import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { encryptedStream } from '@whiskeysockets/baileys';
import { expect, onTestFinished, test } from 'vitest';
import { Refusal } from '../../../src/base/errors.ts';
import { downloadMedia, mediaSource } from '../../../src/channels/whatsapp/download.ts';

const FILE = randomBytes(4096);

/** Serves FILE as Baileys encrypts it. The sender claims that it is one byte long. */
async function host(respond = (response, sealed) => response.end(sealed)) {
  const { mediaKey, encFilePath } = await encryptedStream(FILE, 'document');
  const sealed = readFileSync(encFilePath);
  rmSync(encFilePath);
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    respond(response, sealed);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const download = (options, media) =>
    buffer(
      downloadMedia(mediaSource('document', { directPath: '/v/1?a=b', mediaKey, fileLength: 1, ...media }), {
        baseUrl,
        maxBytes: FILE.length,
        ...options,
      }),
    );
  return { download, requests, baseUrl };
}

test('a file at the limit arrives, and one byte more is refused', async () => {
  const { download, requests } = await host();
  expect(await download()).toEqual(FILE);
  expect(requests).toEqual(['/v/1?a=b']);
  await expect(download({ maxBytes: FILE.length - 1 })).rejects.toThrow(/too large/);
});

test('a file arrives however the network cuts it up', async () => {
  const { download } = await host((response, sealed) => {
    const cuts = [0, 3, 7, 100, -14, -9, -2, undefined];
    for (const [index, end] of cuts.slice(1).entries()) response.write(sealed.subarray(cuts[index], end));
    response.end();
  });
  expect(await download()).toEqual(FILE);
});

test('a file declared too large is not fetched', async () => {
  const { download, requests } = await host();
  await expect(download({}, { fileLength: 5000 })).rejects.toThrow('the limit is 4 KB');
  expect(requests).toEqual([]);
});

test('the sender cannot choose the host', async () => {
  const [ours, theirs] = [await host(), await host()];
  const directPath = `${theirs.baseUrl.replace('http://', '@')}/v/1`;
  await expect(ours.download({}, { directPath })).rejects.toThrow(Refusal);
  expect(await ours.download({}, { url: `${theirs.baseUrl}/v/1` })).toEqual(FILE);
  const redirecting = await host((response) => response.writeHead(302, { location: theirs.baseUrl }).end());
  await expect(redirecting.download()).rejects.toThrow(Refusal);
  expect(theirs.requests).toEqual([]);
});

test.each([
  ['gone', (response) => response.writeHead(410).end(), /no longer has/],
  ['endless', (response) => response.write(Buffer.alloc(100_000)), /too large/],
  ['altered', (response, sealed) => response.end(sealed.fill(0, 0, 16)), /intact/],
  ['empty', (response) => response.end(), /intact/],
  ['cut', (response, sealed) => response.write(sealed.subarray(0, 99), () => response.destroy()), /intact/],
])('a download that is %s is refused', async (_name, respond, message) => {
  const error = await (await host(respond)).download().catch((failure) => failure);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toMatch(message);
});

test('a stalled download times out', async () => {
  const { download } = await host((response) => response.write('x'));
  await expect(download({ timeoutMs: 100 })).rejects.toThrow(/intact/);
});
