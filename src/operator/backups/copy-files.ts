import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Fence } from '../../base/fence/fence.ts';
import { surveyedPath } from '../../base/fence/path.ts';
import type { Survey } from '../../base/fence/tree.ts';
import { isPackagePath, MEGABYTE } from '../../features/workspaces/index.ts';

type Source = Pick<Fence, 'read' | 'survey'>;
type OwnFiles = Pick<Survey, 'files' | 'folders' | 'bytes'>;

/** What a workspace holds besides its installed packages, which can be installed again. */
export async function ownFiles(source: Source): Promise<OwnFiles> {
  const survey = await source.survey();
  const files = survey.files.filter(({ path }) => !isPackagePath(path));
  const folders = survey.folders.filter((path) => !isPackagePath(path));
  return { files, folders, bytes: files.reduce((sum, { size }) => sum + size, 0) };
}

/** Copies through the fence into a new folder, which no program can reach. */
export async function copyFiles(source: Source, own: OwnFiles, target: string, signal: AbortSignal): Promise<void> {
  for (const path of ['', ...own.folders]) await mkdir(join(target, path), { recursive: true, mode: 0o700 });
  for (const { path, size } of own.files) {
    await writeFile(join(target, path), partsOf(source, path, size), { mode: 0o600, flag: 'wx', signal });
  }
}

function* partsOf(source: Source, path: string, size: number): Generator<Buffer> {
  for (let start = 0; start < size; start += MEGABYTE) yield source.read(surveyedPath(path), start, MEGABYTE).bytes;
}
