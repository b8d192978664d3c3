// What a running program holds, from Linux's /proc. Each reading is undefined or 0 once the program has gone.
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { errorCode } from '../base/errors.ts';

export interface Usage {
  readonly threads: number;
  /** Memory that the kernel cannot take back by dropping its cache. */
  readonly memoryMb: number;
}

/** Page tables count too: reading a huge empty mapping fills them and nothing else. */
const MEMORY_FIELDS = /^(?:RssAnon|RssShmem|VmSwap|VmPTE):\s+(\d+)/gm;
/** A program decides how long its list of mappings is. Real ones stay far below this. */
const MAX_MAPS_BYTES = 1024 * 1024;
/** An ended process's entries belong to root. */
const GONE = ['ENOENT', 'ESRCH', 'EACCES'];

export function usageOf(pid: number): Usage | undefined {
  return inLiveThread(pid, (_, status) => {
    const kilobytes = [...status.matchAll(MEMORY_FIELDS)].reduce((sum, [, size]) => sum + Number(size), 0);
    return { threads: Number(/^Threads:\s+(\d+)/m.exec(status)?.[1]), memoryMb: kilobytes / 1024 };
  });
}

/**
 * Deleted files take up the disk while they are open or mapped, and no folder lists them. The size of one that is only
 * mapped cannot be read, so it counts as the largest that it can be. Infinite when there are too many mappings to tell.
 */
export function hiddenBytesOf(pid: number, root: string, maxFileBytes: number): number {
  const measure = (task: string): number => {
    const maps = readAtMost(`${task}/maps`, MAX_MAPS_BYTES);
    if (maps === undefined) return Number.POSITIVE_INFINITY;
    const sizes = new Map<number, number>();
    for (const line of maps.split('\n')) {
      if (line.endsWith(' (deleted)') && line.includes(root)) sizes.set(Number(line.split(' ')[4]), maxFileBytes);
    }
    for (const descriptor of readdirSync(`${task}/fd`)) {
      const stats = statSync(`${task}/fd/${descriptor}`, { throwIfNoEntry: false });
      if (stats?.isFile() && stats.nlink === 0) sizes.set(stats.ino, stats.size);
    }
    return [...sizes.values()].reduce((sum, size) => sum + size, 0);
  };
  return inLiveThread(pid, measure) ?? 0;
}

function readAtMost(path: string, maxBytes: number): string | undefined {
  const buffer = Buffer.allocUnsafe(maxBytes);
  const descriptor = openSync(path, 'r');
  try {
    for (let length = 0; length < maxBytes; ) {
      const read = readSync(descriptor, buffer, length, maxBytes - length, null);
      if (read === 0) return buffer.toString('utf8', 0, length);
      length += read;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** The main thread can end while others run on, and /proc then shows nothing under its name. */
function inLiveThread<T>(pid: number, read: (task: string, status: string) => T): T | undefined {
  for (const id of unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []) {
    const task = `/proc/${pid}/task/${id}`;
    const reading = unlessGone(() => {
      const status = readFileSync(`${task}/status`, 'utf8');
      return /^VmRSS:/m.test(status) ? read(task, status) : undefined;
    });
    if (reading !== undefined) return reading;
  }
  return undefined;
}

function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (GONE.includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}
