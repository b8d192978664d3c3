import { readdirSync } from 'node:fs';
import { encode } from 'gpt-tokenizer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { toolCalls, toolResults } from '../../../support/gateway.ts';
import { colourAt, phonePhoto, plain, upload } from '../../../support/pictures.ts';
import { inkOf, onlySticker } from './setup.ts';

test("a photo becomes an upright sticker with the pack's name and none of the phone's metadata", async () => {
  const { send, home } = await startBot({ STICKER_PACK: 'Kelas "9" 🎓', STICKER_AUTHOR: 'Ani' });
  const { bytes, pack } = await onlySticker(await send('ani', '/stiker', { file: upload(await phonePhoto()) }));
  const places = [colourAt(bytes, 256, 20), colourAt(bytes, 256, 490), colourAt(bytes, 20, 256)];
  expect(await Promise.all(places)).toEqual(['blue', 'red', 'clear']);
  expect(pack).toMatchObject({ 'sticker-pack-name': 'Kelas "9" 🎓', 'sticker-pack-publisher': 'Ani' });
  expect(bytes.includes('the-phone')).toBe(false);
  expect(readdirSync(home.generated)).toHaveLength(1);
});

test('markup is drawn as typed, and an emoji whole and in colour', async () => {
  const { send } = await startBot();
  expect((await inkOf(await onlySticker(await send('ani', '/s <b></b>&')))).width).toBeGreaterThan(400);
  const emoji = await onlySticker(await send('ani', '/s 🟩'));
  const { width, height } = await inkOf(emoji);
  expect(width).toBeGreaterThan(350);
  expect(Math.abs(width - height)).toBeLessThan(5);
  expect(await colourAt(emoji.bytes, 256, 256)).toBe('green');
});

test('what cannot become a sticker is told why', async () => {
  const { say } = await startBot();
  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  const huge = await plain(8, 8).jpeg().toBuffer();
  huge.writeUInt32BE(0x4000_4000, huge.indexOf('ffc0', 0, 'hex') + 5);
  for (const [text, file, reason] of [
    ['/s', undefined, 'with the caption /s'],
    ['/s \u200b\u3164', undefined, 'with the caption /s'],
    [`/s ${'a '.repeat(200)}`, undefined, '300 characters'],
    [`/s ${'a\r\n'.repeat(17)}`, undefined, '16 lines'],
    ['/s こんにちは', undefined, 'send a screenshot'],
    ['/s', upload(svg, 'image/png'), 'cannot become a sticker'],
    ['/s', upload((await phonePhoto()).subarray(0, 3000)), 'damaged'],
    ['/s', upload(huge), '120 megapixels'],
  ]) {
    expect(await say('ani', text, { file })).toContain(reason);
  }
});

test('without ffmpeg a GIF is told what the server lacks', async () => {
  const { say } = await startBot();
  vi.stubEnv('PATH', '');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await say('ani', '/s', { file: upload(await plain(8, 8).gif().toBuffer()) })).toContain('need ffmpeg');
});

test("the model sends stickers of text and of this chat's photos, never of another's", async () => {
  const { send, say, gateway } = await startBot();
  await say('ani', '', { group: 'kelas', addressed: false, file: upload(await plain(8, 8).png().toBuffer()) });
  gateway.script(toolCalls(['sticker', { id: 1 }], ['sticker', { text: 'Gas!', id: 0 }]), 'Nih.');
  const replies = await send('budi', 'stiker dong');
  await onlySticker(replies.slice(0, -1));
  expect(toolResults(gateway.requests.at(-1))).toEqual([
    expect.stringContaining('no photo #1'),
    expect.stringContaining('has been sent'),
  ]);

  gateway.script(toolCalls(['sticker', { id: 1 }]), 'Nih.');
  const { bytes } = await onlySticker((await send('budi', 'stiker dong', { group: 'kelas' })).slice(0, -1));
  expect(await colourAt(bytes, 256, 256)).toBe('red');
  const declaration = gateway.requests[0].tools.find((tool) => tool.function.name === 'sticker');
  expect(encode(JSON.stringify(declaration)).length).toBeLessThanOrEqual(100);
});
