/** A map that forgets its oldest entry when it is full. Its methods are those of Baileys' `CacheStore`. */
export class Recent {
  readonly #entries = new Map<string, unknown>();

  constructor(private readonly capacity: number) {}

  get<T>(key: string): T | undefined {
    return this.#entries.get(key) as T | undefined;
  }

  set(key: string, value: unknown): void {
    this.#entries.set(key, value);
    const [oldest] = this.#entries.keys();
    if (oldest !== undefined && this.#entries.size > this.capacity) this.#entries.delete(oldest);
  }

  del(key: string): void {
    this.#entries.delete(key);
  }

  flushAll(): void {
    this.#entries.clear();
  }
}
