import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Limit } from './types.ts';
import { hiddenBytesOf, usageOf } from './usage.ts';

/** A panel allows a container 512 threads in all, and RLIMIT_NPROC counts those of every server on the host. */
export const MAX_THREADS = 64;
const USAGE_INTERVAL_MS = 20;
const DISK_INTERVAL_MS = 50;

/** Reports the first limit that a running program passes, until `signal` aborts. */
export function watchLimits(
  pid: number,
  { program, root, disk }: Job,
  signal: AbortSignal,
  exceeded: (limit: Limit) => void,
): void {
  const poll = async (intervalMs: number, check: () => Promise<Limit | undefined>): Promise<void> => {
    let limit: Limit | undefined;
    while (!limit) {
      await sleep(intervalMs, undefined, { signal });
      limit = await check();
    }
    if (!signal.aborted) exceeded(limit);
  };
  // What cannot be measured may be hiding something.
  const failClosed = (limit: Limit) => (): void => void (signal.aborted || exceeded(limit));

  poll(USAGE_INTERVAL_MS, async () => {
    const usage = usageOf(pid);
    if (usage && usage.threads > MAX_THREADS) return 'threads';
    return usage && usage.memoryMb > program.memoryMb ? 'memory' : undefined;
  }).catch(failClosed('memory'));
  poll(DISK_INTERVAL_MS, () => disk.check(hiddenBytesOf(pid, root, disk.maxFileBytes))).catch(failClosed('disk'));
}
