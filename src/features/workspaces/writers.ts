import { once } from 'node:events';
import { Refusal } from '../../base/errors.ts';
import type { Slot, Turn } from '../../chat/types.ts';
import { writerPhrases } from './phrases/writers.ts';

/** When the turn last read or wrote each file. */
const seenAt: Slot<Map<string, number>> = () => new Map();

/** Keeps a group's workspace to one AI turn at a time, since a piece of work takes several calls. */
export class Writers {
  readonly #turns = new Map<string, Turn>();
  /** For each workspace, when each person's last turn in it ended. */
  readonly #leftAt = new Map<string, Map<number, number>>();

  /** Makes the workspace this turn's until it ends. False if it had to wait instead, so that all is checked again. */
  async claim(id: string, turn: Turn): Promise<boolean> {
    const writer = this.#turns.get(id);
    if (writer?.request.id === turn.request.id) return true;
    if (writer) {
      await this.#waitFor(writer, turn);
      return false;
    }
    this.#turns.set(id, turn);
    void turn.ended.then(() => {
      this.#turns.delete(id);
      this.#leftAt.set(id, (this.#leftAt.get(id) ?? new Map<number, number>()).set(turn.actor.person.id, Date.now()));
    });
    return true;
  }

  noteSeen(id: string, turn: Turn, path: string): void {
    turn.state(seenAt).set(`${id}/${path}`, Date.now());
  }

  /** Before a file is replaced whole: refuses if someone else has worked here since this turn could know the file. */
  requireSeen(id: string, turn: Turn, path: string): void {
    const knownAt = turn.state(seenAt).get(`${id}/${path}`) ?? turn.queuedAt;
    const left = [...(this.#leftAt.get(id) ?? [])];
    if (left.some(([personId, at]) => personId !== turn.actor.person.id && at > knownAt))
      throw new Refusal(writerPhrases.readFirst(path));
  }

  async #waitFor(writer: Turn, { request, signal, followUps }: Turn): Promise<void> {
    // Two turns that each had one could wait for each other.
    if ([...this.#turns.values()].some((turn) => turn.request.id === request.id))
      throw new Refusal(writerPhrases.inUse);
    signal.throwIfAborted();
    await Promise.race([writer.ended, once(signal, 'abort')]);
    signal.throwIfAborted();
    if (followUps.areWaiting()) throw new Refusal(writerPhrases.overtaken);
  }
}
