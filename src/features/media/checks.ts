import type { Check } from '../../base/check.ts';
import { STICKER } from '../../base/webp.ts';
import { ffmpegProgram, findFfmpeg } from '../../sandbox/runtimes/ffmpeg.ts';
import { mishapOf, type TrialParts, withTrial } from '../../sandbox/trial.ts';
import { ffmpegCheckPhrases as phrases, sharpCheckPhrases } from './phrases/checks.ts';
import { sharpProgram, whySharpFailed } from './pictures/image-converter.ts';

const TIMEOUT_MS = 30_000;
/** Half a second of silence: a Sun audio header (offset, length, 8-bit PCM, 8 kHz, mono), then zeros. */
const SOUND = Buffer.concat([
  Buffer.from('2e736e640000001800000fa00000000200001f4000000001', 'hex'),
  Buffer.alloc(4000),
]);
const PICTURE = Buffer.concat([Buffer.from('P6\n16 16\n255\n'), Buffer.alloc(16 * 16 * 3)]);
const CONVERSIONS = [
  { encoder: 'libopus', content: SOUND, from: 'au', to: 'ogg' },
  { encoder: 'libwebp_anim', content: PICTURE, from: 'ppm_pipe', to: 'webp' },
];

/** Uses, confined, the two encoders that the bot needs. The bot runs without them, so they only warn. */
export function checkFfmpeg(parts: TrialParts): Check {
  return async () => {
    const ffmpeg = findFfmpeg();
    if (!ffmpeg) return { verdict: 'warning', text: phrases.missing };
    if (!(await parts.sandbox.findings()).confinement) return undefined;
    for (const { encoder, content, from, to } of CONVERSIONS) {
      const program = ffmpegProgram(ffmpeg, [from], ['-c', encoder, '-f', to]);
      const result = await withTrial(parts, { name: 'in', content }, (bench) =>
        parts.sandbox.execute({ ...bench, program, timeoutMs: TIMEOUT_MS }),
      );
      const mishap = mishapOf(result);
      if (mishap) return { verdict: 'warning', text: phrases.fails(encoder, mishap) };
    }
    return { verdict: 'ok', text: phrases.works };
  };
}

/** Draws a sticker, confined. The bot runs without pictures, so it only warns. */
export function checkSharp(parts: TrialParts): Check {
  return async () => {
    if (!(await parts.sandbox.findings()).confinement) return undefined;
    const program = sharpProgram({ make: 'text', ...STICKER });
    const result = await withTrial(parts, { name: 'in', content: 'Halo' }, (bench) =>
      parts.sandbox.execute({ ...bench, program, timeoutMs: TIMEOUT_MS }),
    );
    return mishapOf(result)
      ? { verdict: 'warning', text: whySharpFailed(result) }
      : { verdict: 'ok', text: sharpCheckPhrases.works };
  };
}
