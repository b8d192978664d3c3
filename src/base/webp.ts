// The container of a WhatsApp sticker: https://developers.google.com/speed/webp/docs/riff_container

/** WhatsApp allows 100 KB and 500 KB. The rest is for the pack's name. */
export const STICKER = { side: 512, maxBytes: { still: 99_000, animated: 499_000 } };

const FLAG = { animation: 0x02, exif: 0x08, alpha: 0x10 };
const PICTURE_CHUNKS = ['ANIM', 'ANMF', 'ALPH', 'VP8 ', 'VP8L'];
/** A little-endian TIFF with one entry: tag 0x5741, of raw bytes, at offset 22. Its length goes at offset 14. */
const EXIF_HEADER = '49492a00' + '08000000' + '0100' + '4157' + '0700' + '00000000' + '16000000';

export interface Pack {
  readonly name: string;
  readonly author: string;
}

export function fitsWhatsApp(webp: Buffer): boolean {
  const { still, animated } = STICKER.maxBytes;
  return webp.length <= (isAnimated(webp) ? animated : still);
}

/** The same picture, with the pack's name as its only metadata. */
export function labelled(webp: Buffer, pack: Pack): Buffer {
  const header = Buffer.alloc(10);
  header[0] = FLAG.exif | FLAG.alpha | (isAnimated(webp) ? FLAG.animation : 0);
  for (const offset of [4, 7]) header.writeUIntLE(STICKER.side - 1, offset, 3);
  const picture = [...chunksOf(webp)].filter(([name]) => PICTURE_CHUNKS.includes(name));
  const chunks = [chunk('VP8X', header), ...picture.map((one) => chunk(...one)), chunk('EXIF', exifOf(pack))];
  return chunk('RIFF', Buffer.concat([Buffer.from('WEBP'), ...chunks]));
}

export function isAnimated(webp: Buffer): boolean {
  return webp.toString('latin1', 12, 16) === 'VP8X' && ((webp[20] ?? 0) & FLAG.animation) !== 0;
}

function* chunksOf(webp: Buffer): Generator<[name: string, content: Buffer]> {
  for (let at = 12; at + 8 <= webp.length; ) {
    const size = webp.readUInt32LE(at + 4);
    yield [webp.toString('latin1', at, at + 4), webp.subarray(at + 8, at + 8 + size)];
    at += 8 + size + (size % 2);
  }
}

function chunk(name: string, content: Buffer): Buffer {
  const bytes = Buffer.alloc(8 + content.length + (content.length % 2));
  bytes.write(name, 'latin1');
  bytes.writeUInt32LE(content.length, 4);
  content.copy(bytes, 8);
  return bytes;
}

function exifOf({ name, author }: Pack): Buffer {
  const fields = { 'sticker-pack-id': 'ai-haikaru', 'sticker-pack-name': name, 'sticker-pack-publisher': author };
  const json = Buffer.from(JSON.stringify(fields));
  const header = Buffer.from(EXIF_HEADER, 'hex');
  header.writeUInt32LE(json.length, 14);
  return Buffer.concat([header, json]);
}
