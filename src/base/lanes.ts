/** Runs the tasks of one key in order, and those of different keys side by side. */
export class Lanes {
  readonly #lanes = new Map<string, { tail: Promise<unknown>; length: number }>();

  /** Tasks that wait or run under `key`. */
  length(key: string): number {
    return this.#lanes.get(key)?.length ?? 0;
  }

  add<T>(key: string, task: () => Promise<T>): Promise<T> {
    const lane = this.#lanes.get(key) ?? { tail: Promise.resolve(), length: 0 };
    this.#lanes.set(key, lane);
    lane.length += 1;
    const result = lane.tail.then(task).finally(() => {
      lane.length -= 1;
      if (lane.length === 0) this.#lanes.delete(key);
    });
    lane.tail = result.catch(() => undefined);
    return result;
  }

  /** Like `add`, for a task that may `leave` its lane to the next one and go on beside it. */
  addLeavable<T>(key: string, task: (leave: () => void) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = (leave: () => void): void => void task(leave).then(resolve, reject).finally(leave);
      this.add(key, () => new Promise<void>(run)).catch(reject);
    });
  }

  async idle(): Promise<void> {
    while (this.#lanes.size > 0) await Promise.all([...this.#lanes.values()].map((lane) => lane.tail));
  }
}
