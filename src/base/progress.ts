const FIRST_MS = 3_000;
const EVERY_MS = 15_000;

/** Calls `tell` with the seconds gone by for as long as `work` lasts. A panel shows whole lines only, so no spinner. */
export function withProgress<T>(work: Promise<T>, tell: (seconds: number) => void): Promise<T> {
  const started = Date.now();
  let timer = setTimeout(function tick() {
    tell(Math.round((Date.now() - started) / 1000));
    timer = setTimeout(tick, EVERY_MS);
  }, FIRST_MS);
  return work.finally(() => clearTimeout(timer));
}
