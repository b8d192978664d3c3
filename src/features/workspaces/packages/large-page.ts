import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { built } from '../../../base/installation.ts';
import type { Page, Rewritten } from './page.ts';

const HEAP_MB = 96;

/** Anyone can publish a huge page. In a thread with a heap of its own, it can neither stall nor crash the bot. */
export async function rewriteLargePage(page: Page, signal: AbortSignal): Promise<Rewritten> {
  const worker = new Worker(built('features/workspaces/packages/page-worker.js'), {
    workerData: page,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  try {
    const [rewritten] = await once(worker, 'message', { signal });
    return rewritten;
  } finally {
    await worker.terminate();
  }
}
