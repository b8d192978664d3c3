import { pipeline } from 'node:stream/promises';
import { crc32, createDeflateRaw } from 'node:zlib';
import type { ZipInputFile } from 'fflate';

const DEFLATED = 8;

export interface ZipSource {
  readonly path: string;
  readonly content: Iterable<Buffer> | AsyncIterable<Buffer>;
}

interface ZipOptions {
  readonly signal?: AbortSignal;
  /** Is told the zip's size as it grows, and may throw to end it. */
  checkSize?(bytes: number): void;
}

/** Compresses off the event loop, and keeps only the result in memory. */
export async function zipStreams(files: Iterable<ZipSource>, { signal, checkSize }: ZipOptions = {}): Promise<Buffer> {
  const { Zip } = await import('fflate');
  const chunks: Uint8Array[] = [];
  let length = 0;
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
    length += chunk.length;
  });
  const check = (): void => checkSize?.(length);
  for (const { path, content } of files) {
    // fflate's own compressor works on the event loop, and stays in memory for each file until the zip ends.
    const entry: ZipInputFile = { filename: path, compression: DEFLATED, size: 0, crc: 0 };
    zip.add(entry);
    async function* parts(): AsyncGenerator<Buffer> {
      for await (const bytes of content) {
        entry.size += bytes.length;
        entry.crc = crc32(bytes, entry.crc);
        yield bytes;
      }
    }
    async function store(deflated: AsyncIterable<Buffer>): Promise<void> {
      for await (const chunk of deflated) {
        // Copied, since a small chunk would keep zlib's whole buffer alive.
        entry.ondata?.(null, new Uint8Array(chunk), false);
        check();
      }
    }
    // The pipeline may report its own abort in place of what the check threw.
    await pipeline(parts, createDeflateRaw(), store, { signal }).finally(check);
    entry.ondata?.(null, new Uint8Array(), true);
  }
  zip.end();
  check();
  return Buffer.concat(chunks);
}
