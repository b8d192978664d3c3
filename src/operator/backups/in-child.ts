import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { OperatorError } from '../../base/errors.ts';
import { built } from '../../base/installation.ts';
import { dataPhrases } from './phrases.ts';
import type { TASKS } from './tasks.ts';

export type Tasks = typeof TASKS & { settle(file: string, now: number, present: string | null): Promise<string[]> };

const PROGRAM = built('app/backup-task.js');
const MAX_OUTPUT_BYTES = 16 * 1024 ** 2;

/** A process and not a thread, because a thread that is inside SQLite cannot be stopped, and would hold up `stop`. */
export async function inChild<Name extends keyof Tasks>(
  signal: AbortSignal | undefined,
  name: Name,
  ...values: Parameters<Tasks[Name]>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const options = { env: {}, signal, maxBuffer: MAX_OUTPUT_BYTES };
  const { stdout } = await promisify(execFile)(process.execPath, [PROGRAM, JSON.stringify([name, ...values])], options);
  const { result, failure, full } = JSON.parse(stdout);
  if (failure) throw full ? new OperatorError(dataPhrases.diskFull) : new Error(failure);
  return result;
}
