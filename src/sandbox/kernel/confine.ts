import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { promisify } from 'node:util';
import { built } from '../../base/installation.ts';
import { BRIDGE_DESCRIPTOR } from '../bridge.ts';
import { MAPS_CODE_SPACE } from '../node-flags.ts';
import type { Command } from '../supervise.ts';
import type { Job } from '../types.ts';
import { landlockRuleset, SINCE } from './landlock.ts';
import type { Plan } from './plan.ts';
import { seccompFilter } from './seccomp.ts';

const LAUNCHER = built('sandbox/kernel/launcher.cjs');
/** The launcher lives under the program's memory limit for a moment, and aborts if it allocates while over it. */
const LAUNCHER_FLAGS = MAPS_CODE_SPACE ? ['--jitless'] : [];
const RLIMIT = { FSIZE: 1, DATA: 2, STACK: 3, CORE: 4, NOFILE: 7 };
const MB = 1024 * 1024;
/** Also bounds the memory that a program can park in pipes. */
const MAX_OPEN_FILES = 256;
/** Also the size of each thread's stack, all of which count as data. */
const STACK_MB = 4;

export function kernelCanConfine(): boolean {
  return process.platform === 'linux' && (process.arch === 'x64' || process.arch === 'arm64');
}

/** The version of Landlock that this kernel offers, or 0. */
export async function askLandlockAbi(): Promise<number> {
  const { stdout } = await promisify(execFile)(process.execPath, [LAUNCHER, 'abi'], { env: {} });
  return Number(stdout);
}

/** The command that runs a job under seccomp, and under Landlock unless `landlockAbi` is 0. */
export function throughLauncher(
  { program, root, port, disk, bridge }: Job,
  env: NodeJS.ProcessEnv,
  landlockAbi: number,
): Command {
  const execKey = [randomInt(2 ** 32), randomInt(2 ** 32)] as const;
  const plan: Plan = {
    parent: process.pid,
    cwd: root,
    argv: [program.file, ...program.args],
    env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    descriptors: [0, 1, 2, ...(bridge ? [BRIDGE_DESCRIPTOR] : [])],
    limits: [
      [RLIMIT.CORE, 0],
      [RLIMIT.NOFILE, MAX_OPEN_FILES],
      [RLIMIT.FSIZE, disk.maxFileBytes],
      [RLIMIT.STACK, (program.stackMb ?? STACK_MB) * MB],
      [RLIMIT.DATA, (program.memoryMb + program.untouchedMb) * MB],
    ],
    ruleset: landlockAbi > 0 ? landlockRuleset(landlockAbi, { ...program, root, port }) : undefined,
    filter: seccompFilter({
      architecture: process.arch === 'arm64' ? 'arm64' : 'x64',
      execKey,
      truncationIsJudged: landlockAbi >= SINCE.truncation,
      tcp: port !== undefined,
      withoutEpoll: program.withoutEpoll === true,
    }),
    execKey,
  };
  // The launcher is not confined yet, so nothing in the workspace may be its home or working directory.
  return {
    file: process.execPath,
    args: [...LAUNCHER_FLAGS, LAUNCHER],
    cwd: '/',
    env: {},
    control: JSON.stringify(plan),
  };
}
