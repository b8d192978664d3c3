import type { Turn } from '../../../chat/types.ts';
import type { ConversionResult, Converter } from '../../../sandbox/converter.ts';
import { ffmpegProgram } from '../../../sandbox/runtimes/ffmpeg.ts';

const CONTAINERS = ['ogg', 'mp3', 'wav', 'mov', 'aac', 'flac', 'amr', 'matroska'];
const TIMEOUT_MS = 60_000;
/** What phones record, without the source's tags and cover. The cheapest compression, since CPU is what panels ration. */
const VOICE_NOTE =
  '-map 0:a:0 -map_metadata -1 -ac 1 -ar 48000 -c:a libopus -b:a 32k -application voip -compression_level 0 -f ogg';

export interface Conversion {
  readonly ffmpeg: string;
  readonly input: Buffer;
  /** The rest is cut off. */
  readonly maxSeconds: number;
}

/** Makes mono Ogg Opus, confined. */
export function toVoiceNote(
  converter: Converter,
  { ffmpeg, input, maxSeconds }: Conversion,
  turn: Turn,
): Promise<ConversionResult> {
  const args = ['-t', String(maxSeconds), ...VOICE_NOTE.split(' ')];
  return converter.run({ input, timeoutMs: TIMEOUT_MS, program: () => ffmpegProgram(ffmpeg, CONTAINERS, args) }, turn);
}
