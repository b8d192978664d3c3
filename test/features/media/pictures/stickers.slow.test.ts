import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { findFfmpeg } from '../../../../src/sandbox/runtimes/ffmpeg.ts';
import { requireProgram, tempDir } from '../../../support/basics.ts';
import { startBot } from '../../../support/bot.ts';
import { startLinkedBot } from '../../../support/linked-bot.ts';
import { colourAt, phonePhoto, plain, upload } from '../../../support/pictures.ts';
import { inkOf, inspect, onlySticker } from './setup.ts';

const run = promisify(execFile);

async function film(context, name, source, ...args) {
  requireProgram(context, findFfmpeg(), 'ffmpeg');
  const file = join(tempDir(), name);
  await run('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', source, ...args, file]);
  return readFileSync(file);
}

test('on WhatsApp, a quoted photo, message and video each come back as a sticker', async (context) => {
  const video = await film(context, 'a.mp4', 'testsrc=s=320x180:d=9', '-pix_fmt', 'yuv420p');
  const { wa, ani, budi, kelas } = await startLinkedBot();
  async function stickerOf(content) {
    await wa.say(budi, kelas, '/s', { quote: await wa.say(ani, kelas, content) });
    return inspect(await wa.media.read((await wa.nextSent(({ message }) => message.stickerMessage)).message));
  }
  expect(await colourAt((await stickerOf(await wa.media.image(await phonePhoto()))).bytes, 256, 20)).toBe('blue');

  const { width, height } = await inkOf(await stickerOf('Besok kumpul jam tujuh di depan gerbang. '.repeat(7)));
  for (const side of [width, height]) expect(side).toSatisfy((px) => px > 400 && px < 512);

  const moving = await stickerOf(await wa.media.put('video', video));
  expect(moving.durationMs).toBeCloseTo(6000, -3);
  expect(await colourAt(moving.bytes, 256, 20)).toBe('clear');
  expect((await stickerOf(await wa.media.put('sticker', moving.bytes))).pages).toBe(moving.pages);
});

test('GIFs keep moving, noise is squeezed under the limits, and a broken video is told so', async (context) => {
  const { send, say } = await startBot();
  const stickerOf = async (bytes) => onlySticker(await send('ani', '/s', { file: upload(bytes, 'application/x-any') }));
  expect((await stickerOf(await film(context, 'a.gif', 'testsrc=s=90x160:d=1'))).pages).toBeGreaterThan(5);
  expect((await stickerOf(await plain(8, 8).gif().toBuffer())).pages).toBe(1);

  const noisy = await film(context, 'a.mp4', 'testsrc=s=512x512:d=1:r=12,noise=alls=90:allf=t', '-preset', 'ultrafast');
  expect((await stickerOf(noisy)).pages).toBeGreaterThan(4);
  const noise = { type: 'gaussian', mean: 128, sigma: 90 };
  await stickerOf(
    await sharp({ create: { width: 512, height: 512, channels: 4, noise } })
      .png()
      .toBuffer(),
  );
  expect(await say('ani', '/s', { file: upload(noisy.subarray(0, 5000), 'video/mp4') })).toContain('damaged');
});

test.for([process.execPath, ...(process.env.TEST_NODES?.split(':') ?? [])])(
  'sharp works in every tier on %s',
  async (node, context) => {
    const { stdout } = await run(node, ['--import', 'tsx', 'test/features/media/pictures/every-tier.ts', tempDir()]);
    requireProgram(context, stdout.startsWith('full'), 'Landlock');
    expect(stdout).toBe('full\npartial\nbasic\n');
  },
);
