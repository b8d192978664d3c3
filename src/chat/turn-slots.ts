import PQueue from 'p-queue';
import { Lanes } from '../base/lanes.ts';
import type { Turn } from './types.ts';

/** A shorter wait is not worth giving up the slot and queueing for another. */
const STEP_ASIDE_AFTER_MS = 200;

type Release = () => void;

/** Bounds how many turns the AI works on at once. */
export class TurnSlots {
  readonly #slots: PQueue;
  readonly #people = new Lanes();

  constructor(concurrency: number) {
    this.#slots = new PQueue({ concurrency });
  }

  /** Runs `turn` in a slot, or not at all if `signal` aborts first. */
  async hold(personId: number, signal: AbortSignal, turn: (aside: Turn['aside']) => Promise<void>): Promise<void> {
    // One place in the line for each person, however many chats they ask in.
    let slot: Promise<Release> | undefined = this.#people.add(`${personId}`, () => this.#take(signal, 0));
    const release = (): void => {
      void slot?.then((free) => free());
      slot = undefined;
    };
    let waits = 0;
    let hasEnded = false;
    const aside: Turn['aside'] = async (wait) => {
      waits += 1;
      const timer = setTimeout(release, STEP_ASIDE_AFTER_MS);
      try {
        return await wait();
      } finally {
        clearTimeout(timer);
        // Ahead of turns that have not begun, since this one's time is running.
        if (--waits === 0 && !hasEnded) slot ??= this.#take(signal, 1);
        await slot;
      }
    };
    try {
      await slot;
      if (!signal.aborted) await turn(aside);
    } finally {
      hasEnded = true;
      release();
    }
  }

  /** An abort frees the slot, or ends the wait for one. */
  #take(signal: AbortSignal, priority: number): Promise<Release> {
    return new Promise((taken) => {
      this.#slots.add(() => new Promise<void>(taken), { priority, signal }).catch(() => taken(() => undefined));
    });
  }
}
