import { Refusal } from '../base/errors.ts';
import type { Phrase } from '../base/phrase.ts';
import type { Message } from './types.ts';

/** The requests that are waiting or running, so that they can be cancelled. */
export class ActiveRequests {
  readonly #controllers = new Map<Message, AbortController>();

  async track(request: Message, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    this.#controllers.set(request, controller);
    await work(controller.signal).finally(() => this.#controllers.delete(request));
  }

  /** A running turn answers with `notice`. Returns how many were cancelled. */
  cancel(matches: (request: Message) => boolean, notice: Phrase): number {
    const chosen = [...this.#controllers].filter(([request, { signal }]) => !signal.aborted && matches(request));
    for (const [, controller] of chosen) controller.abort(new Refusal(notice));
    return chosen.length;
  }
}
