import { Refusal } from '../../../base/errors.ts';
import { isPackagePath } from '../limits.ts';
import { packagePhrases } from '../phrases/packages.ts';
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
