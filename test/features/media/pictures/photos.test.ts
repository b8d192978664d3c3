import sharp from 'sharp';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ImageConverter } from '../../../../src/features/media/pictures/image-converter.ts';
import { Converter } from '../../../../src/sandbox/converter.ts';
import { startBot } from '../../../support/bot.ts';
import { toolCalls } from '../../../support/gateway.ts';
import { colourAt, phonePhoto, photosIn, upload } from '../../../support/pictures.ts';

test('the model gets a photo upright, small and without metadata, unasked and through view_photo, from one conversion', async () => {
  const convert = vi.spyOn(ImageConverter.prototype, 'photo');
  onTestFinished(() => convert.mockRestore());
  const { say, gateway } = await startBot();
  const original = await phonePhoto();
  expect(original.includes('the-phone')).toBe(true);
  gateway.script(toolCalls(['view_photo', { id: 1 }]), 'ok');
  await say('ani', 'ini apa?', { file: upload(original) });
  const photos = photosIn(gateway.requests.at(-1));
  expect(photos).toHaveLength(2);
  for (const photo of photos) {
    const { width, height, exif, icc, xmp } = await sharp(photo).metadata();
    expect({ width, height, exif, icc, xmp }).toEqual({ width: 960, height: 1280 });
    expect(await colourAt(photo, 480, 20)).toBe('blue');
  }
  gateway.script('ok');
  await say('ani', 'warnanya?');
  expect(photosIn(gateway.requests.at(-1))).toEqual([photos[0]]);
  expect(convert).toHaveBeenCalledOnce();
});

test('a damaged photo stays behind, and the model is told why', async () => {
  const { say, gateway } = await startBot();
  gateway.script('ok');
  expect(await say('ani', 'ini apa?', { file: upload((await phonePhoto()).subarray(0, 3000)) })).toBe('ok');
  expect(photosIn(gateway.requests[0])).toEqual([]);
  expect(JSON.stringify(gateway.requests[0])).toContain('cannot be shown: The photo is damaged');
});

test('a processor that kills sharp is named to the operator, and the photo is not blamed', async () => {
  const run = vi.spyOn(Converter.prototype, 'run');
  onTestFinished(() => run.mockRestore());
  run.mockResolvedValue({ ending: { kind: 'signal', signal: 'SIGILL' }, output: '' });
  const { say, lines } = await startBot();
  expect(await say('ani', '/sticker', { file: upload(await phonePhoto()) })).toContain('cannot process pictures');
  expect(await say('ani', '/sticker halo')).toContain('cannot process pictures');
  expect(lines.join()).toContain('x86-64-v2');
});
