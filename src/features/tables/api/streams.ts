import type { ServerResponse } from 'node:http';
import { setTimeout as sleep, setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Log } from '../../../base/log.ts';
import { ApiRefusal, type Sites, type Visit } from '../../sites/index.ts';
import { apiPhrases } from '../phrases/api.ts';
import type { Watcher } from './watcher.ts';

/** A stream takes one of the 1,024 answers that a port gives at a time. A whole school may share an address. */
export const MAX_STREAMS = { all: 600, site: 500, address: 400, visitor: 12 };
const RETRY_SECONDS = 10;
/** Changes that come faster are sent together. */
const ROUND_MS = 150;
/** Nothing tells the tables of a block, a demotion or a sign-out, so members' rights are asked for so often. */
const CHECK_MS = 2_000;
const CHECKS_TO_A_HEARTBEAT = 8;
const STALL_MS = 60_000;

interface Stream {
  readonly watcher: Watcher;
  /** Has it look for news. */
  wake(options: { heartbeat: boolean }): void;
}

/** The open streams of server-sent events, one for each page that watches. */
export class Streams {
  readonly #open = new Set<Stream>();
  readonly #due = new Map<Stream, { heartbeat: boolean }>();
  #timer: NodeJS.Timeout | undefined;
  #isWaking = false;

  constructor(
    private readonly sites: Pick<Sites, 'onClose'>,
    private readonly log: Log,
    private readonly limits = MAX_STREAMS,
  ) {}

  open(watcher: Watcher, outgoing: ServerResponse): Response {
    this.#requireRoom(watcher.visit);
    let [isOpen, isDue, owesHeartbeat] = [true, true, false];
    let resume = (): void => undefined;
    const stream: Stream = {
      watcher,
      wake({ heartbeat }) {
        isDue = true;
        owesHeartbeat ||= heartbeat;
        resume();
      },
    };
    const close = (): void => {
      isOpen = false;
      resume();
    };
    async function* events(): AsyncGenerator<string, void> {
      while (isOpen) {
        isDue = false;
        for await (const news of watcher.catchUp()) {
          yield `data: ${JSON.stringify(news)}\n\n`;
          await yieldToOthers();
        }
        if (watcher.isIdle) return;
        if (owesHeartbeat) yield ':\n\n';
        owesHeartbeat = false;
        if (isOpen && !isDue) await new Promise<void>((resolve) => (resume = resolve));
      }
    }

    const stopListening = this.sites.onClose(watcher.visit.site.id, close);
    const release = (): void => {
      close();
      stopListening();
      this.#remove(stream);
    };
    this.#add(stream);
    outgoing.setTimeout(STALL_MS).once('close', release);
    if (outgoing.destroyed) release();
    return new Response(this.#bodyOf(events()), {
      // Or nginx would hold the events back.
      headers: { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' },
    });
  }

  wake(concerns: (watcher: Watcher) => boolean, heartbeat = false): void {
    for (const stream of this.#open)
      if (concerns(stream.watcher) && (heartbeat || !this.#due.has(stream))) this.#due.set(stream, { heartbeat });
    if (!this.#isWaking) void this.#wakeInTurn();
  }

  async #wakeInTurn(): Promise<void> {
    this.#isWaking = true;
    while (this.#due.size > 0) {
      for (const stream of [...this.#due.keys()]) {
        await yieldToOthers();
        const options = this.#due.get(stream);
        this.#due.delete(stream);
        if (options) stream.wake(options);
      }
      await sleep(ROUND_MS, undefined, { ref: false });
    }
    this.#isWaking = false;
  }

  #bodyOf(events: AsyncGenerator<string, void>): ReadableStream<Uint8Array> {
    let isCancelled = false;
    const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
      const next = await events.next().catch((error: unknown) => void this.log.debug(`A stream failed: ${error}`));
      if (isCancelled) return;
      if (next?.value) controller.enqueue(Buffer.from(next.value));
      else controller.close();
    };
    const cancel = (): void => {
      isCancelled = true;
    };
    return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
  }

  #requireRoom({ site, address, visitor }: Visit): void {
    const visits = [...this.#open].map(({ watcher }) => watcher.visit);
    const { limits } = this;
    const isFull =
      visits.length >= limits.all ||
      visits.filter((other) => other.site.id === site.id).length >= limits.site ||
      visits.filter((other) => other.address === address).length >= limits.address ||
      visits.filter((other) => other.visitor === visitor).length >= limits.visitor;
    if (isFull) throw new ApiRefusal(apiPhrases.crowded(RETRY_SECONDS), 429, 'crowded', RETRY_SECONDS);
  }

  #add(stream: Stream): void {
    this.#open.add(stream);
    let checks = 0;
    this.#timer ??= setInterval(() => {
      const heartbeat = ++checks % CHECKS_TO_A_HEARTBEAT === 0;
      this.wake(({ isSignedIn }) => heartbeat || isSignedIn, heartbeat);
    }, CHECK_MS).unref();
  }

  #remove(stream: Stream): void {
    this.#open.delete(stream);
    this.#due.delete(stream);
    if (this.#open.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
