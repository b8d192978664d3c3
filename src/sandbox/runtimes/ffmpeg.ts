import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Program } from '../types.ts';
import { bareNode } from './node.ts';

const MEMORY_MB = 192;

export function findFfmpeg(): string | undefined {
  const name = process.platform === 'win32' ? 'ffmpeg.exe' : 'ffmpeg';
  const folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

/** Converts a workbench's `in` to its `out`. `formats` names the only containers it may read: a playlist can name other files. */
export function ffmpegProgram(
  file: string,
  formats: readonly string[],
  outputArgs: readonly string[],
  inputArgs: readonly string[] = [],
): Program {
  const node = bareNode({ args: [], readable: [], memoryMb: MEMORY_MB });
  const quiet = ['-nostdin', '-hide_banner', '-loglevel', 'error', '-threads', '1', '-filter_threads', '1'];
  return {
    file,
    args: [
      ...quiet,
      '-protocol_whitelist',
      'file',
      '-format_whitelist',
      formats.join(','),
      ...inputArgs,
      '-i',
      'in',
      '-threads',
      '1',
      ...outputArgs,
      'out',
    ],
    readable: [],
    // It starts through the same ELF loader as Node.
    executable: [file, ...node.executable.slice(1)],
    memoryMb: MEMORY_MB,
    untouchedMb: 512,
  };
}
