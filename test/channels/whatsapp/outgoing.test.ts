import { generateWAMessageContent } from '@whiskeysockets/baileys';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { toContent } from '../../../src/channels/whatsapp/outgoing.ts';
import { plain } from '../../support/pictures.ts';

test('Baileys is kept from fetching the links in a text', async () => {
  const text = 'see https://example.com/';
  const getUrlInfo = vi.fn();
  await generateWAMessageContent(toContent({ text }), { getUrlInfo });
  expect(getUrlInfo).not.toHaveBeenCalled();
  await generateWAMessageContent({ text }, { getUrlInfo });
  expect(getUrlInfo).toHaveBeenCalledOnce();
});

test('a sticker that moves says so', async () => {
  const frames = await Promise.all(['red', 'blue'].map((colour) => plain(512, 512, colour).png().toBuffer()));
  const bytes = await sharp(frames, { join: { animated: true } })
    .webp()
    .toBuffer();
  expect(toContent({ file: { as: 'sticker', bytes } })).toMatchObject({ isAnimated: true });
});
