import type { Turn } from '../../../chat/types.ts';
import type { ConversionResult, Converter, Input } from '../../../sandbox/converter.ts';
import { ffmpegProgram } from '../../../sandbox/runtimes/ffmpeg.ts';
import { SHORT_JOB_MB } from '../../../sandbox/settings.ts';

const CONTAINERS = ['ogg', 'mp3', 'wav', 'mov', 'aac', 'flac', 'amr', 'matroska'];
const TIMEOUT_MS = 60_000;
/** What phones record, without the source's tags and cover. The cheapest compression, since CPU is what panels ration. */
const VOICE_NOTE =
  '-map 0:a:0 -map_metadata -1 -ac 1 -ar 48000 -c:a libopus -b:a 32k -application voip -compression_level 0 -f ogg';

export interface Conversion {
  readonly ffmpeg: string;
  readonly input: Input;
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
  return converter.run(
    { input, timeoutMs: TIMEOUT_MS, likelyMb: SHORT_JOB_MB, program: () => ffmpegProgram(ffmpeg, CONTAINERS, args) },
    turn,
  );
}

const RATE = 24_000;
const SAMPLE_BYTES = 2;

/** A speech service's `pcm` is bare 16-bit mono samples at 24 kHz. The header tells ffmpeg so. */
export function pcmAsWav(samples: Buffer): Buffer {
  const header = Buffer.from('RIFF____WAVEfmt ____________________data____');
  header.writeUInt32LE(header.length - 8 + samples.length, 4);
  header.writeUInt32LE(16, 16); // Size of the format block
  header.writeUInt16LE(1, 20); // Uncompressed
  header.writeUInt16LE(1, 22); // Channels
  header.writeUInt32LE(RATE, 24);
  header.writeUInt32LE(RATE * SAMPLE_BYTES, 28);
  header.writeUInt16LE(SAMPLE_BYTES, 32);
  header.writeUInt16LE(SAMPLE_BYTES * 8, 34);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}
