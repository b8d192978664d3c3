import { type ChildProcess, spawn } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { errorCode } from '../base/errors.ts';
import { BRIDGE_DESCRIPTOR, serveBridge } from './bridge.ts';
import type { Job, RunEnding, RunResult } from './types.ts';
import { watchLimits } from './watch.ts';

const MAX_OUTPUT_BYTES = 256 * 1024;
const KILL_DELAY_MS = 2_000;
/** How long output may still arrive after the program's exit. */
const DRAIN_MS = 200;

export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** For the launcher's descriptor 3. Anything that it writes back says why it could not confine the program. */
  readonly control?: string;
}

/** Runs a command in a process group of its own, never through a shell, within the job's limits. */
export function supervise({ file, args, cwd, env, control }: Command, job: Job): Promise<RunResult> {
  return new Promise((resolve, reject) => {
    const startedAt = performance.now();
    const stdio = [true, true, true, control, job.bridge].map((isUsed) => (isUsed ? 'pipe' : 'ignore'));
    const child = spawn(file, args, { cwd, env, stdio, detached: process.platform !== 'win32', windowsHide: true });
    child.on('error', reject);
    const { pid } = child;
    if (pid === undefined) return;

    const exited = new AbortController();
    const timers = [setTimeout(() => stop({ kind: 'timeout' }), job.timeoutMs)];
    let stoppedFor: RunEnding | undefined;
    const stop = (ending: RunEnding): void => {
      stoppedFor ??= ending;
      if (exited.signal.aborted) return;
      // Two seconds of grace are enough to fill the memory or the disk.
      const graceful = ending.kind === 'timeout' || ending.kind === 'cancelled';
      signalGroup(pid, graceful ? 'SIGTERM' : 'SIGKILL');
      if (graceful) timers.push(setTimeout(() => signalGroup(pid, 'SIGKILL'), KILL_DELAY_MS));
    };
    const cancel = (): void => stop({ kind: 'cancelled' });
    job.signal.addEventListener('abort', cancel);
    watchLimits(pid, job, exited.signal, (kind) => stop({ kind }));
    const sentinel = control ? undefined : startSentinel(pid);

    const output = collectOutput(child, () => stop({ kind: 'output' }));
    let launchFailure = '';
    // A write fails when the other side has ended without reading, which its exit reports better.
    const ignore = (): undefined => undefined;
    (child.stdio[3] as Duplex | undefined)
      ?.on('error', ignore)
      .on('data', (text) => {
        launchFailure += text;
      })
      .end(control);
    child.stdin?.on('error', ignore).end(job.stdin);
    if (job.bridge) {
      const over = AbortSignal.any([exited.signal, job.signal]);
      void serveBridge(child.stdio[BRIDGE_DESCRIPTOR] as Duplex, job.bridge, over);
    }

    child.on('exit', () => {
      exited.abort();
      job.signal.removeEventListener('abort', cancel);
      for (const timer of timers) clearTimeout(timer);
      signalGroup(pid, 'SIGKILL');
      sentinel?.kill('SIGKILL');
      // A descendant that left the group may still hold the pipes. The immediate lets pending output be read first.
      setTimeout(() => setImmediate(() => child.stdio.map((stream) => stream?.destroy())), DRAIN_MS).unref();
    });
    child.on('close', (code, signal) => {
      if (launchFailure) return reject(new Error(launchFailure));
      const ending = stoppedFor ?? (signal ? { kind: 'signal', signal } : { kind: 'exit', code: code ?? 1 });
      resolve({ ending, output: output(), durationMs: Math.round(performance.now() - startedAt) });
    });
  });
}

function collectOutput({ stdout, stderr }: ChildProcess, overflow: () => void): () => string {
  const chunks: Buffer[] = [];
  let room = MAX_OUTPUT_BYTES;
  for (const stream of [stdout, stderr]) {
    stream?.on('data', (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) overflow();
    });
  }
  return () => Buffer.concat(chunks).toString();
}

/**
 * Kills the program if the bot dies, which closes this process's input. Under the launcher the kernel does that, and
 * on Windows the job object that holds Node's children.
 */
export function startSentinel(pid: number): ChildProcess | undefined {
  if (process.platform === 'win32') return undefined;
  const script = `process.stdin.on('close', () => process.kill(-${pid}, 'SIGKILL')).resume()`;
  return spawn(process.execPath, ['--eval', script], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  }).on('error', () => signalGroup(pid, 'SIGKILL'));
}

export function signalGroup(pid: number, signal: NodeJS.Signals): void {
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
