import { Refusal } from '../errors.ts';
import { storagePhrases } from '../i18n/workspace.ts';
import { MAX_WAITING } from './limits.ts';

/** Runs work one at a time for each key, in order of arrival. */
export class Locks {
  readonly #lines = new Map<string, { last: Promise<unknown>; length: number }>();

  async hold<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.#lines.get(key) ?? { last: Promise.resolve(), length: 0 };
    if (line.length >= MAX_WAITING) throw new Refusal(storagePhrases.busy);
    const result = line.last.then(work, work);
    line.last = result;
    line.length += 1;
    this.#lines.set(key, line);
    try {
      return await result;
    } finally {
      line.length -= 1;
      if (line.length === 0) this.#lines.delete(key);
    }
  }
}
