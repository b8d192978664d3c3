/** A report outside this is no count of the request: a constant, or only what missed the cache. */
const BELIEVABLE = { least: 0.5, most: 3 };
const SCALE = { least: 0.75, most: 2 };

/** How many tokens each model counts for one of our estimate. */
export class Calibration {
  readonly #scales = new Map<string, number>();

  of(model: string): number {
    return this.#scales.get(model) ?? 1;
  }

  /** It rises at once and falls by halves, since too low a guess costs a refused request. */
  learn(model: string, estimated: number, reported: number): void {
    const seen = reported / estimated;
    if (!(seen >= BELIEVABLE.least && seen <= BELIEVABLE.most)) return;
    const next = Math.max(seen, (seen + this.of(model)) / 2);
    this.#scales.set(model, Math.min(SCALE.most, Math.max(SCALE.least, next)));
  }
}
