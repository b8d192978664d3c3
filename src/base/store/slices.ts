import { setImmediate as yieldToOthers } from 'node:timers/promises';

const SLICE_MS = 15;
const LEAST = 32;
const MOST = 2_000;

/** Repeats `step` while it returns true, with a size at which it takes a moment, so that chats carry on between. */
export async function inSlices(signal: AbortSignal | undefined, step: (size: number) => boolean): Promise<void> {
  for (let size = LEAST; ; await yieldToOthers()) {
    signal?.throwIfAborted();
    const start = performance.now();
    if (!step(size)) return;
    const fitting = Math.round((size * SLICE_MS) / (performance.now() - start));
    size = Math.max(LEAST, Math.min(fitting, size * 2, MOST));
  }
}
