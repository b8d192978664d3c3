import { join } from 'node:path';
import { Refusal } from '../../../base/errors.ts';
import { built, PACKAGE_ROOT } from '../../../base/installation.ts';
import type { Phrase } from '../../../base/phrase.ts';
import { formatOf, PHOTO_FORMATS } from '../../../base/picture-formats.ts';
import { STICKER } from '../../../base/webp.ts';
import type { Turn } from '../../../chat/types.ts';
import type { Converter } from '../../../sandbox/converter.ts';
import { bareNode } from '../../../sandbox/runtimes/node.ts';
import { libraryPaths } from '../../../sandbox/runtimes/node-libraries.ts';
import type { Program } from '../../../sandbox/types.ts';
import { photoPhrases } from '../phrases/photos.ts';
import { stickerPhrases } from '../phrases/stickers.ts';
import { likelyMemoryMb } from './likely-memory.ts';
import type { Order, Verdicts } from './order.ts';

const PHOTO_SIDE = 1280;
/** Above the 108 of phones' full-size mode. */
const MAX_MEGAPIXELS = 120;
const MAX_FRAMES = 300;
const MEMORY_MB = 192;
const TIMEOUT_MS = 45_000;

const maxPixels = MAX_MEGAPIXELS * 1e6;
const VERDICTS: Readonly<Record<number, Phrase>> = {
  20: photoPhrases.tooManyPixels(MAX_MEGAPIXELS),
  21: stickerPhrases.tooManyFrames(MAX_FRAMES),
  22: stickerPhrases.tooDetailed,
  23: photoPhrases.broken,
} satisfies Record<Verdicts[keyof Verdicts], Phrase>;

/** All work on pictures. sharp runs in a confined child, never in the process that holds the login. */
export class ImageConverter {
  constructor(private readonly converter: Converter) {}

  /** A JPEG that is upright, small, and without metadata such as the place where it was taken. */
  photo(picture: Buffer, turn: Turn): Promise<Buffer> {
    return this.#develop(checked(picture), { make: 'photo', side: PHOTO_SIDE, maxPixels }, turn);
  }

  sticker(picture: Buffer, turn: Turn): Promise<Buffer> {
    return this.#develop(checked(picture), { make: 'sticker', ...STICKER, maxPixels, maxFrames: MAX_FRAMES }, turn);
  }

  lettering(text: string, turn: Turn): Promise<Buffer> {
    return this.#develop(Buffer.from(text), { make: 'text', ...STICKER }, turn);
  }

  async #develop(input: Buffer, order: Order, turn: Turn): Promise<Buffer> {
    const job = { input, program: () => sharpProgram(order), timeoutMs: TIMEOUT_MS, likelyMb: likelyMemoryMb(input) };
    const { result, ending, output } = await this.converter.run(job, turn);
    if (result) return result;
    if (order.make === 'text') throw new Error(`Drawing text ended with ${JSON.stringify(ending)}: ${output}`);
    if (ending.kind !== 'exit') throw new Refusal(photoPhrases.tooHeavy);
    throw new Refusal(VERDICTS[ending.code] ?? photoPhrases.unavailable);
  }
}

function checked(picture: Buffer): Buffer {
  if (!PHOTO_FORMATS.includes(formatOf(picture))) throw new Refusal(photoPhrases.notAPhoto);
  return picture;
}

/** Without Node's permission model, which cannot restrain the native code that reads the picture. */
function sharpProgram(order: Order): Program {
  const script = built('features/media/pictures/guest/main.cjs');
  return bareNode({
    args: [script, JSON.stringify(order)],
    readable: [
      built('features/media/pictures'),
      join(PACKAGE_ROOT, 'package.json'),
      ...libraryPaths(script, ['sharp']),
    ],
    memoryMb: MEMORY_MB,
  });
}
