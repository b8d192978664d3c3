import { Refusal } from '../../../base/errors.ts';
import { formatOf } from '../../../base/picture-formats.ts';
import type { ReceivedFile } from '../../../chat/attachments.ts';
import type { Turn } from '../../../chat/types.ts';
import type { Converter } from '../../../sandbox/converter.ts';
import { ffmpegProgram, findFfmpeg } from '../../../sandbox/runtimes/ffmpeg.ts';
import { SHORT_JOB_MB } from '../../../sandbox/settings.ts';
import { photoPhrases } from '../phrases/photos.ts';
import { stickerPhrases } from '../phrases/stickers.ts';

const CONTAINERS = ['mov', 'matroska', 'gif'];
const FRAMES = { short: 4, long: 6 };
const SHORT_SECONDS = 20;
const SIDE = 960;
/** For all of a video's frames together. */
const TIMEOUT_MS = 60_000;
/** Decodes nothing. Unlike a header, the list is right for every container, and for a file that is cut short. */
const LIST_FRAMES = '-map 0:v:0 -c copy -f framecrc'.split(' ');
const ONE_JPEG = [
  ...['-vf', `scale='min(${SIDE},iw)':'min(${SIDE},ih)':force_original_aspect_ratio=decrease`],
  ...'-map 0:v:0 -frames:v 1 -pix_fmt yuvj420p -q:v 4 -f mjpeg'.split(' '),
];

export interface Frame {
  readonly seconds: number;
  readonly bytes: Buffer;
}

/** Throws a `Refusal` where there is none. */
export function ffmpegForVideo(): string {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg) throw new Refusal(photoPhrases.noFfmpeg);
  return ffmpeg;
}

/** A few upright JPEGs from all over a video. Each is sought, so a long video costs little more than a short one. */
export async function framesOf(converter: Converter, input: ReceivedFile, turn: Turn): Promise<Frame[]> {
  const ffmpeg = ffmpegForVideo();
  let timeoutMs = TIMEOUT_MS;
  async function run(outputArgs: readonly string[], inputArgs?: readonly string[]): Promise<Buffer | undefined> {
    const { result, ending, durationMs } = await converter.run(
      {
        input,
        timeoutMs,
        likelyMb: SHORT_JOB_MB,
        program: () => ffmpegProgram(ffmpeg, CONTAINERS, outputArgs, inputArgs),
      },
      turn,
    );
    if (ending.kind !== 'exit') throw new Refusal(stickerPhrases.videoTooHeavy);
    timeoutMs = Math.max(1, timeoutMs - durationMs);
    return result;
  }

  const frames: Frame[] = [];
  for (const seconds of spread(timesIn(String((await run(LIST_FRAMES)) ?? '')))) {
    // A little early, or rounding could pass the last frame.
    const bytes = await run(ONE_JPEG, seconds > 0.002 ? ['-ss', (seconds - 0.002).toFixed(3)] : []);
    if (bytes && formatOf(bytes) === 'jpeg') frames.push({ seconds, bytes });
  }
  if (frames.length === 0) throw new Refusal(stickerPhrases.brokenVideo);
  return frames;
}

/** When each frame is shown, in order. The list has a time base, and then a line of "stream, dts, pts, …" for each. */
function timesIn(list: string): number[] {
  const [, numerator, denominator] = /^#tb 0: (\d+)\/(\d+)/m.exec(list) ?? [];
  return Array.from(
    list.matchAll(/^0, +-?\d+, +(\d+),/gm),
    ([, pts]) => (Number(pts) * Number(numerator)) / Number(denominator),
  )
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
}

/** From the first frame to the last, evenly in time, since a screen recording has frames only while something moves. */
function spread(times: readonly number[]): number[] {
  const last = times.at(-1) ?? 0;
  const count = last > SHORT_SECONDS ? FRAMES.long : FRAMES.short;
  const shownAt = (index: number): number | undefined => times.findLast((time) => time <= last * (index / (count - 1)));
  return [...new Set(Array.from({ length: count }, (_, index) => shownAt(index) ?? times[0] ?? []).flat())];
}
