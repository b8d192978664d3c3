import { type ChildProcess, spawn } from 'node:child_process';
import { errorCode } from '../errors.ts';
import type { RunEnding, RunResult } from './types.ts';

const MAX_OUTPUT_BYTES = 256 * 1024;
const KILL_DELAY_MS = 2_000;
/** How long output may still arrive after the program's exit. */
const DRAIN_MS = 200;

export interface Program {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly stdin: string | undefined;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** Runs a program in a process group of its own, never through a shell, within limits of time and output. */
export function supervise({ file, args, cwd, env, stdin, timeoutMs, signal }: Program): Promise<RunResult> {
  return new Promise((resolve, reject) => {
    const startedAt = performance.now();
    const child = spawn(file, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
    const chunks: Buffer[] = [];
    let room = MAX_OUTPUT_BYTES;
    let stoppedFor: RunEnding | undefined;
    const timers = [setTimeout(() => stop({ kind: 'timeout' }), timeoutMs)];

    const stop = (ending: RunEnding): void => {
      if (stoppedFor) return;
      stoppedFor = ending;
      signalGroup(child, 'SIGTERM');
      timers.push(setTimeout(() => signalGroup(child, 'SIGKILL'), KILL_DELAY_MS));
    };
    const cancel = (): void => stop({ kind: 'cancelled' });
    const collect = (chunk: Buffer): void => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop({ kind: 'output' });
    };

    signal.addEventListener('abort', cancel);
    child.on('error', reject);
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', collect);
    // A program need not read its input.
    child.stdin?.on('error', () => undefined).end(stdin);
    child.on('exit', () => {
      for (const timer of timers) clearTimeout(timer);
      signalGroup(child, 'SIGKILL');
      // A descendant that left the group may still hold the pipes. The immediate lets pending output be read first.
      const closePipes = (): void => void [child.stdout.destroy(), child.stderr.destroy()];
      timers.push(setTimeout(() => setImmediate(closePipes), DRAIN_MS));
    });
    child.on('close', (code, killedBy) => {
      for (const timer of timers) clearTimeout(timer);
      signal.removeEventListener('abort', cancel);
      resolve({
        ending: stoppedFor ?? (killedBy ? { kind: 'signal', signal: killedBy } : { kind: 'exit', code: code ?? 1 }),
        output: Buffer.concat(chunks).toString(),
        durationMs: Math.round(performance.now() - startedAt),
      });
    });
  });
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    spawn('taskkill', ['/T', '/F', '/PID', String(pid)], { stdio: 'ignore' }).on('error', () => undefined);
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch (error) {
    // The group is gone already; macOS reports one that holds only zombies as EPERM.
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
