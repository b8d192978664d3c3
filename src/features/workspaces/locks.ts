import { Refusal } from '../../base/errors.ts';
import { Lanes } from '../../base/lanes.ts';
import { MAX_WAITING } from './limits.ts';
import { storagePhrases } from './phrases/workspace.ts';

/** Lets one piece of work at a time change each workspace, in order of arrival. */
export class Locks {
  readonly #lanes = new Lanes();

  async hold<T>(id: string, work: () => Promise<T>): Promise<T> {
    if (this.#lanes.length(id) >= MAX_WAITING) throw new Refusal(storagePhrases.busy);
    return this.#lanes.add(id, work);
  }
}
