import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../errors.ts';
import type { Fence } from './fence/fence.ts';
import { parsePath, type SafePath, safePath } from './fence/path.ts';

/** A published file. It holds no descriptor, so there is nothing to close and a slow visitor ties nothing up. */
export interface SiteFile {
  readonly size: number;
  /** Changes whenever the file does. */
  readonly version: string;
  /** The bytes from `start` up to but excluding `end`. A stream fails if the file changes under it. */
  body(start: number, end: number): Uint8Array | ReadableStream<Uint8Array>;
}

const CHUNK_BYTES = 64 * 1024;
const PACKAGE_FOLDERS: ReadonlySet<string> = new Set(['node_modules', 'site-packages', '__pycache__']);

/** Dotfiles and installed packages are never served. */
export function isPrivateName(name: string): boolean {
  return name.startsWith('.') || PACKAGE_FOLDERS.has(name.toLowerCase());
}

/** A folder counts only when it has an index page, so that the names of other folders cannot be probed. */
export function findSiteFile(fence: Fence, folder: string, names: readonly string[]): SiteFile | 'folder' | undefined {
  try {
    const path = safePath([...parsePath(folder), ...names]);
    if (path.some(isPrivateName)) return undefined;
    const kind = fence.kindOf(path);
    if (kind === 'file') return siteFile(fence, path);
    return kind === 'folder' && fence.kindOf(safePath([...path, 'index.html'])) === 'file' ? 'folder' : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function siteFile(fence: Fence, path: SafePath): SiteFile {
  const { bytes, size, version } = fence.read(path, 0, CHUNK_BYTES);
  return {
    size,
    version,
    body(start, end) {
      if (end <= bytes.length) return bytes.subarray(start, end);
      let position = start;
      const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
        // A fast visitor must not keep the event loop from everything else.
        await setImmediate();
        const part = fence.read(path, position, Math.min(CHUNK_BYTES, end - position));
        if (part.version !== version) throw new Error('A site file changed while it was being sent.');
        position += part.bytes.length;
        controller.enqueue(part.bytes);
        if (position >= end) controller.close();
      };
      return new ReadableStream({ pull }, { highWaterMark: 0 });
    },
  };
}
