const MINUTE_MS = 60_000;

/** Counts each person's requests over the last minute. */
export class RateLimit {
  /** Each person's recent times. The map is in order of their last request. */
  readonly #times = new Map<number, number[]>();

  /** Counts the request and returns 0, or returns the seconds until there is room for it. A limit of 0 is none. */
  take(personId: number, limit: number, now: number): number {
    if (limit === 0) return 0;
    for (const [id, times] of this.#times) {
      if ((times.at(-1) ?? 0) > now - MINUTE_MS) break;
      this.#times.delete(id);
    }
    const recent = this.#times.get(personId)?.filter((time) => time > now - MINUTE_MS) ?? [];
    const [oldest = now] = recent;
    if (recent.length >= limit) return Math.ceil((oldest + MINUTE_MS - now) / 1000);
    this.#times.delete(personId);
    this.#times.set(personId, [...recent, now]);
    return 0;
  }
}
