import { Refusal } from '../../../base/errors.ts';
import type { Format } from '../../../base/picture-formats.ts';
import { fitsWhatsApp, STICKER } from '../../../base/webp.ts';
import type { Turn } from '../../../chat/types.ts';
import type { Converter, Input } from '../../../sandbox/converter.ts';
import { ffmpegProgram, findFfmpeg } from '../../../sandbox/runtimes/ffmpeg.ts';
import { stickerPhrases } from '../phrases/stickers.ts';

export const CLIP_SECONDS = 6;
const TIMEOUT_MS = 45_000;

interface Attempt {
  readonly fps: number;
  readonly quality: number;
  /** A picture that was shrunk to this size and enlarged again is softer, and so packs smaller. */
  readonly detail: number;
}

const ATTEMPTS: readonly Attempt[] = [
  { fps: 12, quality: 45, detail: 512 },
  { fps: 10, quality: 25, detail: 320 },
  { fps: 8, quality: 10, detail: 192 },
  { fps: 5, quality: 0, detail: 128 },
];

/** The start of a video or GIF as an animated WebP, at the best quality that WhatsApp's size limit allows. */
export async function animate(converter: Converter, input: Input, format: Format, turn: Turn): Promise<Buffer> {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg) throw new Refusal(stickerPhrases.noFfmpeg);
  for (const attempt of ATTEMPTS) {
    const { result, ending, output } = await converter.run(
      { input, program: () => ffmpegProgram(ffmpeg, [format], outputArgs(attempt)), timeoutMs: TIMEOUT_MS },
      turn,
    );
    if (ending.kind !== 'exit') throw new Refusal(stickerPhrases.videoTooHeavy);
    if (output.includes("Unknown encoder 'libwebp")) throw new Refusal(stickerPhrases.noFfmpeg);
    if (!result?.length) throw new Refusal(stickerPhrases.brokenVideo);
    if (fitsWhatsApp(result)) return result;
  }
  throw new Refusal(stickerPhrases.tooDetailed);
}

function outputArgs({ fps, quality, detail }: Attempt): string[] {
  const { side } = STICKER;
  const filters = [
    // Or a GIF of one short frame would have none left.
    `fps=${fps}:eof_action=pass`,
    ...[detail, side].map((size) => `scale=${size}:${size}:force_original_aspect_ratio=decrease`),
    'format=bgra',
    `pad=${side}:${side}:-1:-1:color=black@0`,
  ];
  return [
    ...['-map', '0:v:0', '-t', String(CLIP_SECONDS), '-vf', filters.join(',')],
    ...['-c:v', 'libwebp_anim', '-quality', String(quality), '-loop', '0', '-f', 'webp'],
  ];
}
