import { setImmediate as breathe } from 'node:timers/promises';
import { Refusal } from '../../errors.ts';
import { archivePhrases } from '../../i18n/transfer.ts';
import { storagePhrases } from '../../i18n/workspace.ts';
import type { Fence } from '../fence/fence.ts';
import { safePath } from '../fence/path.ts';
import { isPackagePath, MAX_DEPTH, MAX_ENTRIES } from '../limits.ts';
import { MAX_FILE_BYTES, MAX_FILE_MB } from './limits.ts';

/** Compressed between two turns of the event loop. */
const STEP_BYTES = 128 * 1024;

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

  const { Zip, ZipDeflate } = await import('fflate');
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
    const entry = new ZipDeflate(`${topFolder}/${path}`);
    zip.add(entry);
    for (let start = 0; start === 0 || start < size; start += STEP_BYTES) {
      entry.push(fence.read(safePath(path.split('/')), start, STEP_BYTES).bytes, start + STEP_BYTES >= size);
      requireFit();
      await breathe();
      signal.throwIfAborted();
    }
    // The zip keeps every entry until it ends, and each holds a compressor with buffers of its own.
    Object.assign(entry, { d: undefined });
  }
  zip.end();
  requireFit();
  return { bytes: Buffer.concat(chunks), count: files.length };
}
