import sharp from 'sharp';
import { expect } from 'vitest';

/** Checks what WhatsApp asks of every sticker. */
export async function inspect(bytes) {
  const { format, width, height, pages = 1, delay = [], exif } = await sharp(bytes).metadata();
  expect([format, width, height]).toEqual(['webp', 512, 512]);
  expect(bytes.length).toBeLessThanOrEqual(pages > 1 ? 500_000 : 100_000);
  const pack = JSON.parse(exif.subarray(22, 22 + exif.readUInt32LE(14)));
  return { bytes, pages, pack, durationMs: delay.reduce((sum, ms) => sum + ms, 0) };
}

/** The one reply must be a sticker. */
export function onlySticker(replies) {
  expect(replies.map(({ text, file }) => text ?? file.mime)).toEqual(['image/webp']);
  return inspect(Buffer.from(replies[0].file.base64, 'base64'));
}

/** The size of what is drawn. */
export async function inkOf({ bytes }) {
  const alpha = await sharp(bytes).extractChannel('alpha').png().toBuffer();
  const { info } = await sharp(alpha).trim({ background: 'black' }).toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height };
}
