// `npm run bench [name…]` prints each measure beside its baseline, and exits with 1 if a target is missed.
import { cpus } from 'node:os';
import { benchBigFile } from './big-file.ts';
import { benchErasing } from './erasing.ts';
import type { Comparison } from './measure.ts';
import { benchSandbox } from './sandbox.ts';
import { benchSites } from './sites.ts';
import { benchSize } from './size.ts';
import { benchSnapshot } from './snapshot.ts';
import { benchSoak } from './soak.ts';
import { benchStart } from './start.ts';
import { benchStoring } from './storing.ts';
import { benchTables } from './tables.ts';
import { benchTurn } from './turn.ts';
import { benchWatching } from './watching.ts';
import { benchWindow } from './window.ts';

const BENCHMARKS: Readonly<Record<string, () => Promise<Comparison[]>>> = {
  start: benchStart,
  size: benchSize,
  storing: benchStoring,
  sandbox: benchSandbox,
  sites: benchSites,
  snapshot: benchSnapshot,
  erasing: benchErasing,
  tables: benchTables,
  turn: benchTurn,
  watching: benchWatching,
  window: benchWindow,
  soak: async () => [...(await benchSoak()), ...(await benchBigFile())],
};

const asked = process.argv.slice(2);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : Object.keys(BENCHMARKS)) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark)
    throw new Error(`There is no benchmark "${name}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}`);
  for (const { measure, unit, ours, baseline, target } of await benchmark()) {
    const ratio = ours / baseline;
    const [met, bound] =
      'atMost' in target
        ? [ratio <= target.atMost, `≤ ${target.atMost}`]
        : [ratio >= target.atLeast, `≥ ${target.atLeast}`];
    console.log(
      `${measure}: ${ours.toFixed(1)} ${unit} against ${baseline.toFixed(1)} = ${ratio.toFixed(2)} × (target ${bound}${met ? '' : ', MISSED'})`,
    );
    if (!met) process.exitCode = 1;
  }
}
