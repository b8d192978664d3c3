import { execFile } from 'node:child_process';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import * as v from 'valibot';
import { built } from '../../base/installation.ts';
import { librariesIn } from '../kernel/libraries.ts';
import type { NativePython, Program, RunRequest } from '../types.ts';

/** Stacks for the most threads that a program may have, and what numerical libraries set aside. */
const UNTOUCHED_MB = 384;
/** What Linux usually gives, and so what a deep recursion was tried with. boot.py keeps threads' stacks smaller. */
const STACK_MB = 8;
/** Isolated from the environment, without the host's site-packages or cache files, unbuffered, and in UTF-8. */
const FLAGS = ['-I', '-S', '-B', '-u', '-X', 'utf8'];

const DESCRIBE = `import json, os, sys, zoneinfo
print(json.dumps({"file": os.path.realpath(sys.executable), "stdlib": os.path.dirname(os.__file__),
  "paths": [*sys.path, *zoneinfo.TZPATH], "maps": open("/proc/self/maps").read()}))`;

const description = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ file: v.string(), stdlib: v.string(), paths: v.array(v.string()), maps: v.string() }),
);

/** The system's Python 3.9 or later, else the first on PATH, which may be a version manager's wrapper. */
export async function findPython(): Promise<NativePython | undefined> {
  const { PATH = '', HOME } = process.env;
  for (const folder of new Set(['/usr/bin', ...PATH.split(delimiter).filter(isAbsolute)])) {
    const options = { cwd: '/', env: { PATH, HOME }, timeout: 20_000 };
    const answer = await promisify(execFile)(join(folder, 'python3'), [...FLAGS, '-c', DESCRIBE], options).catch(
      () => undefined,
    );
    const parsed = v.safeParse(description, answer?.stdout);
    if (!parsed.success) continue;
    const { file, stdlib, paths, maps } = parsed.output;
    const { loaders, folders } = librariesIn(maps);
    return { file, stdlib, readable: [...paths, ...folders], executable: [file, ...loaders] };
  }
  return undefined;
}

/** Native Python. Only Landlock guards files from it, so it runs in the `full` tier alone. */
export function barePython(
  python: NativePython,
  args: readonly string[],
  readable: readonly string[],
  memoryMb: number,
): Program {
  return {
    file: python.file,
    args: [...FLAGS, ...args],
    readable: [...python.readable, ...readable],
    executable: python.executable,
    memoryMb,
    untouchedMb: UNTOUCHED_MB,
    stackMb: STACK_MB,
    withoutEpoll: true,
  };
}

/** A member's Python. */
export function pythonProgram(
  python: NativePython,
  { entry, args, packages = [] }: Pick<RunRequest, 'entry' | 'args' | 'packages'>,
  memoryMb: number,
): Program {
  return barePython(
    python,
    [built('sandbox/guest/boot.py'), entry, ...args],
    [built('sandbox/guest'), ...packages],
    memoryMb,
  );
}
