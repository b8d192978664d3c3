import { generateWAMessageContent } from '@whiskeysockets/baileys';
import { expect, test, vi } from 'vitest';
import { toContent } from '../../../src/channels/whatsapp/outgoing.ts';

test('Baileys is kept from fetching the links in a text', async () => {
  const text = 'see https://example.com/';
  const getUrlInfo = vi.fn();
  await generateWAMessageContent(toContent({ text }), { getUrlInfo });
  expect(getUrlInfo).not.toHaveBeenCalled();
  await generateWAMessageContent({ text }, { getUrlInfo });
  expect(getUrlInfo).toHaveBeenCalledOnce();
});
