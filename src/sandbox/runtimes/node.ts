import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { built } from '../../base/installation.ts';
import { type Libraries, librariesIn } from '../kernel/libraries.ts';
import { offerLibraries } from '../libraries.ts';
import { MAPS_CODE_SPACE, permissionFlags } from '../node-flags.ts';
import type { Program, RunRequest } from '../types.ts';

/** The code space, threads' stacks and the heap's slack. */
const UNTOUCHED_MB = (MAPS_CODE_SPACE ? 512 : 0) + 192;
const TYPESCRIPT = ['.ts', '.mts', '.cts'];

export interface NodeOptions {
  readonly args: readonly string[];
  /** Besides the root. */
  readonly readable: readonly string[];
  readonly memoryMb: number;
}

/** This Node, guarded by the kernel alone. */
export function bareNode({ args, readable, memoryMb }: NodeOptions): Program {
  const { loaders, folders }: Libraries = librariesIn(
    process.platform === 'linux' ? readFileSync('/proc/self/maps', 'utf8') : '',
  );
  return {
    file: process.execPath,
    args: [
      '--no-warnings',
      // Node does not start when it may not read OpenSSL's own configuration, wherever a build keeps that.
      ...(process.platform === 'linux' ? ['--openssl-config=/dev/null'] : []),
      // Collecting garbage starts in earnest before the memory limit is near.
      `--max-old-space-size=${Math.round(memoryMb * 0.75)}`,
      ...args,
    ],
    readable: [...folders, ...readable],
    executable: [process.execPath, ...loaders],
    memoryMb,
    untouchedMb: UNTOUCHED_MB,
  };
}

/** This Node under its permission model too. */
export function permittedNode(root: string, options: NodeOptions): Program {
  const reads = [root, ...options.readable].map((path) => `--allow-fs-read=${path}`);
  return bareNode({ ...options, args: [...permissionFlags(), ...reads, `--allow-fs-write=${root}`, ...options.args] });
}

export function packageFolder(name: string): string {
  return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
}

/**
 * Node looks upwards for a package.json, and must stop before the bot's own: that one would decide what a `.js` file
 * is, and newer versions give up when they may not read it.
 */
function packageBoundary(root: string): string {
  const file = join(dirname(root), 'package.json');
  if (!existsSync(file)) writeFileSync(file, '{}\n');
  return file;
}

/** A member's JavaScript or TypeScript. */
export function nodeProgram(
  { root, entry, args, packages = [] }: Pick<RunRequest, 'root' | 'entry' | 'args' | 'packages'>,
  memoryMb: number,
): Program {
  const compiler = TYPESCRIPT.includes(extname(entry).toLowerCase()) ? [packageFolder('jiti')] : [];
  const starter = compiler.flatMap((folder) => [built('sandbox/guest/typescript.cjs'), folder]);
  return permittedNode(root, {
    args: ['--require', built('sandbox/guest/preload.cjs'), '--', ...starter, join(root, entry), ...args],
    readable: [built('sandbox/guest'), packageBoundary(root), ...offerLibraries(root), ...compiler, ...packages],
    memoryMb,
  });
}
