import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Limit } from './types.ts';
import { hiddenBytesOf, usageOf } from './usage.ts';

/** A panel allows a container 512 threads in all, and RLIMIT_NPROC counts those of every server on the host. */
export const MAX_THREADS = 64;
const USAGE_INTERVAL_MS = 20;
const DISK_INTERVAL_MS = 50;

/** Reports the first limit that a running program passes. `exited` must abort as soon as it has ended. */
export function watchLimits(
  pid: number,
  { program, root, disk, rebook }: Job,
  exited: AbortSignal,
  exceeded: (limit: Limit) => void,
): void {
  /** What cannot be measured may be hiding something, so a failed check counts as `onFailure`. */
  async function poll(intervalMs: number, onFailure: Limit, check: () => Promise<Limit | undefined>): Promise<void> {
    let limit: Limit | undefined;
    for (let tookMs = 0; !limit; ) {
      // A slow check comes less often, so that a program is paused for a third of its time at most.
      await sleep(Math.max(intervalMs, 2 * tookMs), undefined, { ref: false });
      if (exited.aborted) return;
      const start = performance.now();
      limit = await check().catch(() => onFailure);
      tookMs = Math.min(performance.now() - start, 250);
    }
    if (!exited.aborted) exceeded(limit);
  }
  const signal = (name: NodeJS.Signals): void =>
    void (process.platform === 'win32' || exited.aborted || process.kill(pid, name));

  void poll(USAGE_INTERVAL_MS, 'memory', async () => {
    const usage = usageOf(pid);
    if (usage && usage.threads > MAX_THREADS) return 'threads';
    return usage && usage.memoryMb > (rebook?.(usage.memoryMb) ?? program.memoryMb) ? 'memory' : undefined;
  });
  void poll(DISK_INTERVAL_MS, 'disk', async () => {
    // Paused, because a program that keeps renaming its folders would slip through the count.
    signal('SIGSTOP');
    try {
      const hiddenBytes = hiddenBytesOf(pid, root, disk.maxFileBytes);
      return Number.isFinite(hiddenBytes) ? await disk.check(hiddenBytes) : 'memory';
    } finally {
      signal('SIGCONT');
    }
  });
}
