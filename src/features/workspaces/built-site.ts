import type { Fence } from '../../base/fence/fence.ts';
import { type SafePath, safePath } from '../../base/fence/path.ts';
import type { Phrase } from '../../base/phrase.ts';
import { importPhrases } from './phrases/transfer.ts';

const BUILD_FOLDERS = ['dist', 'build', 'out'];
const VITE_SETTINGS = ['js', 'ts', 'mjs', 'mts'].map((ending) => `vite.config.${ending}`);

/** For a folder that holds a whole project, whose sources are not the site. */
export function adviceOnProject(files: Pick<Fence, 'kindOf'>, folder: SafePath): Phrase | undefined {
  const has = (...names: string[]): boolean => files.kindOf(safePath([...folder, ...names])) === 'file';
  const built = BUILD_FOLDERS.find((name) => has(name, 'index.html'));
  if (built) return importPhrases.builtSite([...folder, built].join('/'));
  return VITE_SETTINGS.some((name) => has(name)) ? importPhrases.notBuilt : undefined;
}
