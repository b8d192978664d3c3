import { Refusal } from '../errors.ts';
import { packagePhrases } from '../i18n/packages.ts';
import { isPackagePath } from '../workspace/limits.ts';
import type { ManagerName } from './types.ts';

/** Goes by how the versions are written, then by the workspace's programs. One name can be two unrelated packages. */
export function chooseManager(specs: readonly string[], paths: readonly string[]): ManagerName {
  if (specs.some((spec) => spec.includes('@'))) return 'npm';
  if (specs.some((spec) => /[=<>[]/.test(spec))) return 'pip';
  const own = paths.filter((path) => !isPackagePath(path));
  if (!own.some((path) => /\.py$/i.test(path))) return 'npm';
  if (!own.some((path) => /\.[mc]?[jt]s$/i.test(path))) return 'pip';
  throw new Refusal(packagePhrases.whichManager);
}
