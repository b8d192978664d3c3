import { Silenced } from './active-requests.ts';
import type { Stores } from './stores.ts';
import type { FollowUps, Message } from './types.ts';

/** The later requests that one turn takes over, and so has to answer. */
export class TakenRequests implements FollowUps {
  readonly #taken: Message[] = [];
  #actedOn = 0;

  constructor(
    private readonly parts: Pick<Stores, 'albums' | 'fullDisk' | 'history'>,
    private readonly waiting: () => readonly Message[],
  ) {}

  areWaiting(): boolean {
    return this.waiting().length > 0;
  }

  async take(signal: AbortSignal): Promise<Message[]> {
    const { albums, fullDisk, history } = this.parts;
    const before = this.#taken.length;
    for (let [next] = this.waiting(); next; [next] = this.waiting()) {
      const { id } = next;
      const hasTurn = await albums.gather(next, signal);
      signal.throwIfAborted();
      // Marked before the model hears it, so that a restart reports it instead of acting on it twice.
      if (hasTurn && (await fullDisk.retry(() => history.startWaiting(id)))) this.#taken.push(next);
    }
    // Read again, since they may have been edited.
    return this.#taken.slice(before).flatMap(({ id }) => history.get(id) ?? []);
  }

  markActedOn(): void {
    this.#actedOn = this.#taken.length;
  }

  /** Call it in the transaction that stores the reply. What a failed turn did nothing about gets a turn of its own. */
  settle(outcome: 'answered' | 'failed' | Silenced): void {
    const { history } = this.parts;
    for (const [index, { id }] of this.#taken.entries()) {
      if (outcome instanceof Silenced) history.ignore(id, outcome.reason);
      else history.setState(id, 'done');
      if (outcome === 'failed' && index >= this.#actedOn) history.waitAgain(id);
    }
  }
}
