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
