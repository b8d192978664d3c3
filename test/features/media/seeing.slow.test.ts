import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findFfmpeg } from '../../../src/sandbox/runtimes/ffmpeg.ts';
import { startReceivingBot, until } from '../../chat/receiving-setup.ts';
import { tempDir } from '../../support/basics.ts';
import { startBot } from '../../support/bot.ts';
import { toolCalls } from '../../support/gateway.ts';
import { colourAt, photosIn, plain, upload, widthsIn } from '../../support/pictures.ts';
import { startServices } from '../../support/services.ts';

const photo = (width) => plain(width, 40).jpeg().toBuffer();
const wordsOf = (request) => request.messages.at(-1).content[0].text;
const coloursIn = (request) => Promise.all(photosIn(request).map((frame) => colourAt(frame, 9, 9)));
const withFfmpeg = test.skipIf(!findFfmpeg() && !process.env.CI);

async function startWithAlbums() {
  const bot = await startReceivingBot();
  const { wa, budi, row } = bot;
  /** Resolves when the bot has stored it. */
  async function send(chat, album, width, caption, options) {
    const messageAssociation = { associationType: 1, parentMessageKey: { id: album } };
    const image = await wa.media.image(await photo(width), { caption, contextInfo: { isForwarded: !album } });
    const sent = await wa.say(
      budi,
      chat,
      { ...image, ...(album && { messageContextInfo: { messageAssociation } }) },
      options,
    );
    await until(() => row(sent));
    return sent;
  }
  const announce = (chat, id, expectedImageCount) =>
    wa.say(budi, chat, { albumMessage: { expectedImageCount } }, { id });
  return { ...bot, send, announce, answered: (words) => wa.nextSent(({ text }) => text === words) };
}

test('in private, an announced album is one turn, though its last photo has the caption', async () => {
  const { gateway, send, announce, answered, ask, budi } = await startWithAlbums();
  gateway.script('jumlah', 'lagi');
  await announce(undefined, 'A', 3);
  await send(undefined, 'A', 31);
  await send(undefined, 'A', 32);
  await send(undefined, 'A', 33, 'add these up');
  await answered('jumlah');
  expect(await widthsIn(gateway.requests[0])).toEqual([31, 32, 33]);
  expect(wordsOf(gateway.requests[0])).toMatch(/in order: #1, #2, #3\..*add these up$/s);
  expect(await ask(budi, undefined, 'yang kedua?')).toBe('lagi');
  expect(await widthsIn(gateway.requests[1])).toEqual([31, 32, 33]);
});

test('in a group, an album that overtakes its announcement is one turn, and a quote of any part brings it all', async () => {
  const { wa, gateway, send, announce, answered, ask, ani, kelas } = await startWithAlbums();
  gateway.otherwise = 'ok';
  await send(kelas, 'A', 31, 'Haikaru, add these up', { mentions: [wa.bot] });
  const second = await send(kelas, 'A', 32, 'this one is paid');
  const parent = await announce(kelas, 'A', 3);
  await send(kelas, 'A', 33);
  await answered('ok');
  expect(wordsOf(gateway.requests[0])).toMatch(/add these up\n\[image #2\] this one is paid/);
  for (let i = 0; i < 6; i++) await wa.say(ani, kelas, 'ngobrol');
  for (const quote of [second, parent]) await ask(ani, kelas, 'Haikaru, berapa?', { quote, mentions: [wa.bot] });
  expect(await Promise.all(gateway.requests.map(widthsIn))).toEqual(Array(3).fill([31, 32, 33]));
});

test.for([
  ['linked', 'A'],
  ['unlinked', undefined],
])('%s photos without an announcement are one turn', async ([, album]) => {
  const { wa, gateway, send, answered, sql } = await startWithAlbums();
  gateway.otherwise = 'ok';
  // Unlinked ones have to be there before the first is open.
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const serve = wa.media.serve.bind(wa.media);
  if (!album) wa.media.serve = (...args) => held.then(() => serve(...args));
  await send(undefined, album, 31, 'add these up');
  await Promise.all([send(undefined, album, 32), send(undefined, album, 32)]);
  release();
  await answered('ok');
  await until(() => sql("SELECT 1 FROM messages WHERE state IN ('waiting', 'running')").length === 0);
  expect(await Promise.all(gateway.requests.map(widthsIn))).toEqual([[31, 32, 32]]);
});

test('the files of a large album that the model did not see are named', async () => {
  const { say, gateway } = await startBot({ AI_CONTEXT_TOKENS: '9000' });
  const files = await Promise.all([31, 32, 33, 34, 35].map(async (width) => upload(await photo(width))));
  gateway.script(toolCalls(['view_photo', { id: 3 }]), 'ok');
  expect(await say('ani', 'jumlahkan', { files })).toContain('of its 5 files I left out no. 4, 5.');
  expect(await widthsIn(gateway.requests[0])).toEqual([31, 32]);
  expect(wordsOf(gateway.requests[0])).toContain('No room for #3, #4, #5');
});

test.for([
  [1000, 4000, 1, Array(4).fill('1000x1090')],
  [4000, 1000, 6, Array(4).fill('1000x1090')],
  [2000, 600, 1, Array(2).fill('1060x600')],
  [1080, 2400, 1, ['576x1280']],
  [500, 14_160, 1, Array(6).fill('250x1280')],
])('a picture of %dx%d in orientation %d reaches the model as %j', async ([width, height, orientation, sizes]) => {
  const { say, gateway } = await startBot();
  gateway.script('ok');
  await say('ani', 'baca', {
    file: upload(await plain(width, height).withMetadata({ orientation }).jpeg().toBuffer()),
  });
  const parts = await Promise.all(photosIn(gateway.requests[0]).map((part) => sharp(part).metadata()));
  expect(parts.map((part) => `${part.width}x${part.height}`)).toEqual(sizes);
  expect(wordsOf(gateway.requests[0]).includes('overlap')).toBe(sizes.length > 1);
});

/** Red, green, red and blue, for a second each. */
function clip(name, ...args) {
  const file = join(tempDir(), name);
  const colours = ['red', 'lime', 'red', 'blue'].map((colour, index) => `color=${colour}:64x48:10:1[c${index}];`);
  const graph = `${colours.join('')}[c0][c1][c2][c3]concat=4,format=${name.endsWith('.gif') ? 'rgb8' : 'yuv420p'}`;
  execFileSync('ffmpeg', ['-loglevel', 'error', ...args, '-filter_complex', graph, file]);
  return readFileSync(file);
}
const COLOURS = ['red', 'green', 'red', 'blue'];

withFfmpeg('a video gives frames and words; a quoted round note without sound gives frames', async () => {
  const services = await startServices();
  const { wa, ani, budi, kelas, gateway, ask } = await startReceivingBot(services.env);
  gateway.otherwise = 'ok';
  const talking = clip('a.mp4', '-f', 'lavfi', '-i', 'sine=d=4');
  await ask(budi, undefined, await wa.media.put('video', talking, { caption: 'ini apa?' }));
  expect(wordsOf(gateway.requests[0])).toMatch(/#1 at 0.0 s, .* #1 at 3.9 s.*ini apa\?\n🎤 Besok rapat/s);
  const quote = await wa.say(budi, kelas, { ptvMessage: (await wa.media.put('video', clip('b.mp4'))).videoMessage });
  await ask(ani, kelas, 'ini apa?', { quote, mentions: [wa.bot] });
  expect(wordsOf(gateway.requests[1])).toContain('has no sound');
  expect(await Promise.all(gateway.requests.map(coloursIn))).toEqual([COLOURS, COLOURS]);
  const huge = await wa.media.put('video', talking, { caption: 'ini?', fileLength: 40 * 2 ** 20 });
  expect(await ask(ani, undefined, huge)).toContain('32 MB');
});

withFfmpeg('a GIF and a WebM give frames, and a broken video or a missing ffmpeg is named', async () => {
  const { say, gateway } = await startBot({ SERVER_MEMORY: '512' });
  gateway.otherwise = 'ok';
  await say('ani', 'apa?', { file: upload(clip('a.gif'), 'image/gif') });
  await say('budi', 'apa?', { file: upload(clip('a.webm'), 'video/webm') });
  expect(await Promise.all(gateway.requests.map(coloursIn))).toEqual([COLOURS, COLOURS]);
  const file = upload(Buffer.from('no video'), 'video/mp4');
  expect(await say('citra', 'apa?', { file })).toContain('The video is damaged');
  vi.stubEnv('PATH', '');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await say('dimas', 'apa?', { file })).toContain('has no ffmpeg');
});

test('a provider that takes fewer pictures gets as many as it will, and the model is told', async () => {
  const { say, gateway } = await startBot();
  const pictures = ({ messages }) => messages.flatMap(({ content }) => content).filter((part) => part.image_url);
  const refusal = { status: 400, body: { error: { message: 'Too many images. This model supports up to 2 images' } } };
  gateway.otherwise = (request) => (pictures(request).length > 2 ? refusal : 'Two of them.');
  const files = await Promise.all(
    ['red', 'green', 'blue', 'white'].map(async (colour) => upload(await plain(64, 64, colour).jpeg().toBuffer())),
  );
  expect(await say('ani', 'what are these?', { files })).toBe('Two of them.');
  expect(gateway.requests.map((request) => pictures(request).length)).toEqual([4, 2]);
  expect(JSON.stringify(gateway.requests.at(-1))).toContain('Only the last 2 of 4 pictures');
});
