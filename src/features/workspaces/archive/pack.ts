import { Refusal } from '../../../base/errors.ts';
import type { Fence } from '../../../base/fence/fence.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../../base/fence/limits.ts';
import { surveyedPath } from '../../../base/fence/path.ts';
import { zipStreams } from '../../../base/zip/write.ts';
import { isPackagePath, MAX_FILE_BYTES, MAX_FILE_MB } from '../limits.ts';
import { archivePhrases } from '../phrases/transfer.ts';
import { storagePhrases } from '../phrases/workspace.ts';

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

  function* contentOf(path: string, size: number): Generator<Buffer> {
    for (let start = 0; start < size; start += STEP_BYTES)
      yield fence.read(surveyedPath(path), start, STEP_BYTES).bytes;
  }
  function checkSize(bytes: number): void {
    if (bytes > MAX_FILE_BYTES) throw new Refusal(archivePhrases.packsTooLarge(MAX_FILE_MB));
  }
  const sources = files.map(({ path, size }) => ({ path: `${topFolder}/${path}`, content: contentOf(path, size) }));
  return { bytes: await zipStreams(sources, { signal, checkSize }), count: files.length };
}
