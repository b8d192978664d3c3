const PAGE_HEADER_BYTES = 27;
const HEADER_PACKETS = 2;
/** A frame's length for each of the 32 configurations (RFC 6716, section 3.1). */
const FRAME_MS = [
  ...[0, 1, 2].flatMap(() => [10, 20, 40, 60]),
  ...[0, 1].flatMap(() => [10, 20]),
  ...[0, 1, 2, 3].flatMap(() => [2.5, 5, 10, 20]),
];

export interface OggOpus {
  readonly channels: number;
  readonly seconds: number;
}

/**
 * Undefined unless the bytes are whole pages of one Ogg Opus stream with sound in it. Nothing is decoded. The length
 * is counted from the packets, because the one that a file declares can be forged to get past limits and budgets.
 */
export function readOggOpus(bytes: Buffer): OggOpus | undefined {
  let channels = 0;
  let packets = 0;
  let ms = 0;
  let continues = false;
  for (let page = 0; page < bytes.length; ) {
    const table = page + PAGE_HEADER_BYTES;
    if (table > bytes.length || bytes.toString('latin1', page, page + 5) !== 'OggS\0') return undefined;
    if (bytes.readUInt32LE(page + 14) !== bytes.readUInt32LE(14)) return undefined;
    let at = table + bytes.readUInt8(table - 1);
    for (const size of bytes.subarray(table, at)) {
      if (!continues && size > 0) {
        if (packets === 0 && bytes.toString('latin1', at, at + 8) === 'OpusHead') channels = bytes[at + 9] ?? 0;
        if (packets++ >= HEADER_PACKETS) ms += packetMs(bytes[at] ?? 0, bytes[at + 1] ?? 0);
      }
      continues = size === 255;
      at += size;
    }
    if (at > bytes.length) return undefined;
    page = at;
  }
  return channels > 0 && ms > 0 ? { channels, seconds: ms / 1000 } : undefined;
}

function packetMs(first: number, second: number): number {
  const frames = [1, 2, 2][first & 3] ?? second & 63;
  return frames * (FRAME_MS[first >> 3] ?? 0);
}
