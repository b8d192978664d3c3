import { existsSync } from 'node:fs';
import { built } from '../../base/installation.ts';
import type { Program, RunRequest } from '../types.ts';
import { packageFolder, permittedNode } from './node.ts';

/** What the interpreter itself takes, on top of the program's allowance. */
const INTERPRETER_MB = 160;
const TIME_ZONES = '/usr/share/zoneinfo';

/** A member's Python on WebAssembly. It can reach JavaScript, so it is exactly as confined as a Node program. */
export function pyodideProgram(
  { root, entry, args }: Pick<RunRequest, 'root' | 'entry' | 'args'>,
  memoryMb: number,
): Program {
  const pyodide = packageFolder('pyodide');
  return permittedNode(root, {
    args: [
      '--require',
      built('sandbox/guest/preload.cjs'),
      '--',
      built('sandbox/guest/pyodide.cjs'),
      pyodide,
      entry,
      ...args,
    ],
    readable: [built('sandbox/guest'), pyodide, ...[TIME_ZONES].filter(existsSync)],
    memoryMb: memoryMb + INTERPRETER_MB,
  });
}
