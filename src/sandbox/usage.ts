// What a running program holds, from Linux's /proc. Each reading is undefined or 0 once the program has gone.
import { readdirSync, readFileSync, statSync } from 'node:fs';

export interface Usage {
  readonly threads: number;
  /** Memory that the kernel cannot take back by dropping its cache. */
  readonly memoryMb: number;
}

/** Page tables count too: reading a huge empty mapping fills them and nothing else. */
const MEMORY_FIELDS = /^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s+(\d+)/gm;

export function usageOf(pid: number): Usage | undefined {
  return whileAlive(pid, (task) => {
    const status = readFileSync(`${task}/status`, 'utf8');
    const kilobytes = [...status.matchAll(MEMORY_FIELDS)].reduce((sum, [, size]) => sum + Number(size), 0);
    return { threads: Number(/^Threads:\s+(\d+)/m.exec(status)?.[1]), memoryMb: kilobytes / 1024 };
  });
}

/**
 * Deleted files take up the disk while they are open or mapped, and no folder lists them. The size of one that is only
 * mapped cannot be read, so it counts as the largest that it can be.
 */
export function hiddenBytesOf(pid: number, root: string, maxFileBytes: number): number {
  const measure = (task: string): number => {
    const sizes = new Map<number, number>();
    for (const line of readFileSync(`${task}/maps`, 'utf8').split('\n')) {
      if (line.endsWith(' (deleted)') && line.includes(root)) sizes.set(Number(line.split(' ')[4]), maxFileBytes);
    }
    for (const descriptor of readdirSync(`${task}/fd`)) {
      const stats = statSync(`${task}/fd/${descriptor}`, { throwIfNoEntry: false });
      if (stats?.isFile() && stats.nlink === 0) sizes.set(stats.ino, stats.size);
    }
    return [...sizes.values()].reduce((sum, size) => sum + size, 0);
  };
  return whileAlive(pid, measure) ?? 0;
}

/** The main thread can end while others run on, and /proc then shows nothing under its name. */
function whileAlive<T>(pid: number, read: (task: string) => T): T | undefined {
  try {
    const tasks = readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
    const live = tasks.find((task) => /^VmRSS:/m.test(readFileSync(`${task}/status`, 'utf8')));
    return live ? read(live) : undefined;
  } catch {
    return undefined;
  }
}
