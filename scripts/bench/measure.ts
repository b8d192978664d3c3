import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Our figure beside its baseline, both taken in the same run. */
export interface Comparison {
  readonly measure: string;
  readonly unit: string;
  readonly ours: number;
  readonly baseline: number;
  /** The bound on ours ÷ baseline. */
  readonly target: { readonly atMost: number } | { readonly atLeast: number };
}

/** For a target that is a fixed figure, which then stands as the baseline. */
export function withinLimit(measure: string, unit: string, ours: number, limit: number): Comparison {
  return { measure, unit, ours, baseline: limit, target: { atMost: 1 } };
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes turns between the two, so that a busy moment of the machine hits both. Gives the medians. */
export async function alternate(
  rounds: number,
  ours: () => Promise<number>,
  baseline: () => Promise<number>,
): Promise<Pick<Comparison, 'ours' | 'baseline'>> {
  const samples: { ours: number[]; baseline: number[] } = { ours: [], baseline: [] };
  for (let round = 0; round < rounds; round++) {
    samples.ours.push(await ours());
    samples.baseline.push(await baseline());
  }
  return { ours: percentile(samples.ours, 0.5), baseline: percentile(samples.baseline, 0.5) };
}

export async function inTempDir<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'haikaru-bench-')));
  try {
    return await work(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
