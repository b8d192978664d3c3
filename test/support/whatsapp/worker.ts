import { EventEmitter, once } from 'node:events';
import PQueue from 'p-queue';

const WAIT_MS = 30_000;

/** Does the server's work one job at a time, so that Signal state never races, and lets tests wait on the results. */
export class Worker {
  readonly errors: unknown[] = [];
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #events = new EventEmitter().setMaxListeners(0);
  #stopped = false;

  /** For work that nobody awaits. Its failure fails every wait, and `stop`. */
  background(job: () => unknown): void {
    this.run(job).catch((error) => this.fail(error));
  }

  run<T>(job: () => T | Promise<T>): Promise<T> {
    return this.#queue.add(async () => job()).finally(() => this.wake());
  }

  /** Makes every wait look at the state again. */
  wake(): void {
    this.#events.emit('change');
  }

  fail(error: unknown): void {
    this.errors.push(error);
    this.wake();
  }

  /** Resolves with the first truthy result of `check`, which is asked again after each job. */
  async until<T>(check: () => T, what = String(check), timeoutMs = WAIT_MS): Promise<NonNullable<Exclude<T, false>>> {
    const signal = AbortSignal.timeout(timeoutMs);
    for (;;) {
      this.#throwIfFailed();
      const result = check();
      if (result) return result as NonNullable<Exclude<T, false>>;
      if (this.#stopped) throw new Error(`The WhatsApp test server closed while waiting for ${what}.`);
      await once(this.#events, 'change', { signal }).catch(() => {
        throw new Error(`Waited ${timeoutMs} ms for ${what}.`);
      });
    }
  }

  async stop(): Promise<void> {
    await this.#queue.onIdle();
    this.#stopped = true;
    this.wake();
    this.#throwIfFailed();
  }

  #throwIfFailed(): void {
    const [cause] = this.errors;
    if (cause) throw new Error(`The WhatsApp test server failed: ${cause}`, { cause });
  }
}
