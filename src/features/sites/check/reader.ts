import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import PQueue from 'p-queue';
import { built } from '../../../base/installation.ts';
import type { Fact, Source } from './facts.ts';

const HEAP_MB = 64;
/** For all the files of one check. */
const TIME_LIMIT_MS = 15_000;
/** Of all sites together, as JSON. Past it, the file that was used longest ago gives way. */
const MAX_REMEMBERED_BYTES = 2 * 1024 * 1024;

/** `key` changes whenever the file does. Undefined for a file that needs too much time, memory or stack. */
export type ReadFacts = (key: string, load: () => Promise<Source>) => Promise<readonly Fact[] | undefined>;

/** Parses files in a thread with a heap of its own, so that none can stall or crash the bot, and each version once. */
export class FactReader {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #known = new Map<string, string>();
  #bytes = 0;

  /** One check at a time. Its thread starts with the first file that is new, and ends with it. */
  use<T>(check: (read: ReadFacts) => Promise<T>): Promise<T> {
    return this.#queue.add(async () => {
      const signal = AbortSignal.timeout(TIME_LIMIT_MS);
      let worker: Worker | undefined;
      async function parse(source: Source): Promise<Fact[] | null> {
        worker ??= new Worker(built('features/sites/check/worker.js'), {
          resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: 4 },
        });
        worker.postMessage(source);
        try {
          const [facts] = await once(worker, 'message', { signal });
          return facts;
        } catch {
          await worker.on('error', () => undefined).terminate();
          worker = undefined;
          return null;
        }
      }
      try {
        return await check(async (key, load) => {
          if (signal.aborted && !this.#known.has(key)) return undefined;
          const json = this.#known.get(key) ?? JSON.stringify(await parse(await load()));
          this.#remember(key, json);
          return JSON.parse(json) ?? undefined;
        });
      } finally {
        await worker?.terminate();
      }
    });
  }

  #remember(key: string, json: string): void {
    if (!this.#known.delete(key)) this.#bytes += key.length + json.length;
    this.#known.set(key, json);
    for (const [oldKey, oldJson] of this.#known) {
      if (this.#bytes <= MAX_REMEMBERED_BYTES) return;
      this.#known.delete(oldKey);
      this.#bytes -= oldKey.length + oldJson.length;
    }
  }
}
