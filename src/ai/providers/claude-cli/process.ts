import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { OperatorError } from '../../../base/errors.ts';
import { type Command, signalGroup, startSentinel } from '../../../sandbox/supervise.ts';
import { usageOf } from '../../../sandbox/usage.ts';
import { claudePhrases } from '../../phrases/claude.ts';

/** The CLI's share of the memory budget, and the most that it may keep. */
export const CLI_MEMORY_MB = 128;
/** The output repeats every photo that a tool returns. */
const MAX_OUTPUT_MB = 64;
const MAX_COMPLAINT_CHARACTERS = 300;
const USAGE_INTERVAL_MS = 100;

export interface Exchange {
  readonly input: string;
  readonly signal: AbortSignal;
  /** What it throws ends the run. */
  onLine(line: string): void;
}

/** Settles once the program has gone. Gives how it ended, with the start of its standard error. */
export async function runProcess({ file, args, cwd, env }: Command, exchange: Exchange): Promise<string> {
  const failed = new AbortController();
  const signal = AbortSignal.any([exchange.signal, failed.signal]);
  signal.throwIfAborted();
  const child = spawn(file, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
  const closed = once(child, 'close').catch((cause: unknown) => {
    throw new OperatorError(claudePhrases.cannotStart(file), { cause });
  });
  const { pid } = child;
  if (pid === undefined) return String(await closed);

  const sentinel = startSentinel(pid);
  const kill = (): void => signalGroup(pid, 'SIGKILL');
  signal.addEventListener('abort', kill);
  child.on('exit', kill);
  // When the server runs out of memory, Linux should pick this process and not the bot.
  void writeFile(`/proc/${pid}/oom_score_adj`, '1000').catch(() => undefined);
  const watch = setInterval(() => {
    if ((usageOf(pid)?.memoryMb ?? 0) > CLI_MEMORY_MB) {
      failed.abort(new OperatorError(claudePhrases.outOfMemory(CLI_MEMORY_MB)));
    }
  }, USAGE_INTERVAL_MS);

  let room = MAX_OUTPUT_MB * 1024 * 1024;
  let complaint = '';
  child.stdout.on('data', (chunk: Buffer) => {
    room -= chunk.length;
    if (room < 0) failed.abort(new OperatorError(claudePhrases.tooMuchOutput(MAX_OUTPUT_MB)));
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    complaint = (complaint + text).slice(0, MAX_COMPLAINT_CHARACTERS);
  });
  createInterface({ input: child.stdout }).on('line', (line) => {
    try {
      exchange.onLine(line);
    } catch (error) {
      failed.abort(error);
    }
  });
  // A write fails when the program has ended without reading, which its exit reports better.
  child.stdin.on('error', () => undefined).end(exchange.input);

  try {
    const [code, killedBy] = await closed;
    signal.throwIfAborted();
    return `${killedBy ?? `exit ${code}`} ${complaint}`.trim();
  } finally {
    clearInterval(watch);
    signal.removeEventListener('abort', kill);
    sentinel?.kill('SIGKILL');
  }
}
