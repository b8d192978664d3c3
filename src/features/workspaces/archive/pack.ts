import { pipeline } from 'node:stream/promises';
import { crc32, createDeflateRaw } from 'node:zlib';
import type { ZipInputFile } from 'fflate';
import { Refusal } from '../../../base/errors.ts';
import type { Fence } from '../../../base/fence/fence.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../../base/fence/limits.ts';
import { surveyedPath } from '../../../base/fence/path.ts';
import { isPackagePath, MAX_FILE_BYTES, MAX_FILE_MB } from '../limits.ts';
import { archivePhrases } from '../phrases/transfer.ts';
import { storagePhrases } from '../phrases/workspace.ts';

const STEP_BYTES = 128 * 1024;
const DEFLATED = 8;

/** Zips a workspace without its packages. All goes under `topFolder`, which `unpack` takes off again. */
export async function pack(
  fence: Pick<Fence, 'read' | 'survey'>,
  topFolder: string,
  signal: AbortSignal,
): Promise<{ bytes: Buffer; count: number }> {
  const survey = await fence.survey();
  if (survey.overgrown) throw new Refusal(storagePhrases.tooManyFiles(MAX_ENTRIES, MAX_DEPTH));
  const files = survey.files.filter(({ path }) => !isPackagePath(path)).sort((a, b) => (a.path < b.path ? -1 : 1));
  if (files.length === 0) throw new Refusal(archivePhrases.nothingToPack);

  const { Zip } = await import('fflate');
  const chunks: Uint8Array[] = [];
  let length = 0;
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
    length += chunk.length;
  });
  const requireFit = (): void => {
    if (length > MAX_FILE_BYTES) throw new Refusal(archivePhrases.packsTooLarge(MAX_FILE_MB));
  };
  for (const { path, size } of files) {
    // fflate's own compressor works on the event loop, and stays in memory for each file until the zip ends.
    const entry: ZipInputFile = { filename: `${topFolder}/${path}`, compression: DEFLATED, size, crc: 0 };
    zip.add(entry);
    function* parts(): Generator<Buffer> {
      for (let start = 0; start < size; start += STEP_BYTES) {
        const { bytes } = fence.read(surveyedPath(path), start, STEP_BYTES);
        entry.crc = crc32(bytes, entry.crc);
        yield bytes;
      }
    }
    async function store(deflated: AsyncIterable<Buffer>): Promise<void> {
      for await (const chunk of deflated) {
        // Copied, since a small chunk would keep zlib's whole buffer alive.
        entry.ondata?.(null, new Uint8Array(chunk), false);
        if (length > MAX_FILE_BYTES) return;
      }
    }
    await pipeline(parts, createDeflateRaw(), store, { signal }).finally(requireFit);
    entry.ondata?.(null, new Uint8Array(), true);
  }
  zip.end();
  requireFit();
  return { bytes: Buffer.concat(chunks), count: files.length };
}
