import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TOPICS } from '../../src/app/settings.ts';
import { prepareHome } from '../../src/base/config/home.ts';
import { parseSettings } from '../../src/base/config/load.ts';
import { createSandbox } from '../../src/sandbox/sandbox.ts';
import { alternate, type Comparison, inTempDir, timed } from './measure.ts';

const ROUNDS = 41;

/** A confined hello-world against bare `node`, from the request to the result. */
export function benchSandbox(): Promise<Comparison[]> {
  return inTempDir(async (dir) => {
    const home = prepareHome(dir);
    const sandbox = createSandbox({ home, settings: parseSettings(TOPICS, { WA_ENABLED: 'false' }) });
    const root = join(home.workspaces, 'bench');
    mkdirSync(root);
    writeFileSync(join(root, 'hello.js'), 'console.log("hello")');
    const { confinement } = await sandbox.findings();

    async function confined(): Promise<void> {
      const disk = { maxFileBytes: 1024, check: async () => undefined };
      const { signal } = new AbortController();
      const { output } = await sandbox.run({
        runtime: 'node',
        root,
        entry: 'hello.js',
        args: [],
        byOwner: true,
        requester: 1,
        signal,
        disk,
      });
      if (output !== 'hello\n') throw new Error(`The run failed: ${output}`);
    }
    // With an empty environment, like the confined one: NODE_EXTRA_CA_CERTS and the like slow Node's start.
    const bare = (): Promise<unknown> => promisify(execFile)(process.execPath, ['hello.js'], { cwd: root, env: {} });
    const medians = await alternate(
      ROUNDS,
      () => timed(confined),
      () => timed(bare),
    );
    return [
      { measure: `Confined hello-world (${confinement?.tier})`, unit: 'ms', ...medians, target: { atMost: 2.5 } },
    ];
  });
}
