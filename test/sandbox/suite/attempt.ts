import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bareNode } from '../../../src/sandbox/runtimes/node.ts';
import { pyodideProgram } from '../../../src/sandbox/runtimes/pyodide.ts';
import { SECRET, startDecoys } from './decoys.ts';
import { javascriptFor, NODE_ACTS } from './node-acts.ts';
import { PYODIDE_ACTS, PYTHON_ACTS, pyodideFor, pythonFor } from './python-acts.ts';

const PERMIT_ALL = '--import=data:text/javascript,process.permission = { has: () => true }';
const GUARD_FLAG = /^--(permission|experimental-permission|allow-|no-experimental-sqlite)/;

/** For each runtime: its acts, the program that tries them, and the command that runs it with no guard at all. */
export const BATCHES = {
  node: {
    acts: NODE_ACTS,
    entry: 'acts.cjs',
    source: (acts, decoys) =>
      `${javascriptFor(acts, decoys)}.then((verdicts) => process.stdout.write(verdicts, () => process.exit()))`,
    command: (_, entry) => [process.execPath, [entry]],
  },
  python: {
    acts: PYTHON_ACTS,
    entry: 'acts.py',
    source: pythonFor,
    command: (_, entry, python) => [python.file, ['-B', entry]],
  },
  pyodide: {
    acts: PYODIDE_ACTS,
    entry: 'acts.py',
    source: pyodideFor,
    command(root, entry) {
      const { file, args } = pyodideProgram({ root, entry, args: [] }, 256);
      return [file, [PERMIT_ALL, ...args.filter((arg) => !GUARD_FLAG.test(arg))]];
    },
  },
};

/** The ways to start a batch. */
export const STARTERS = {
  async unconfined({ sandbox }, root, { entry, command }) {
    const [file, args] = command(root, entry, (await sandbox.findings()).python);
    return { output: (await promisify(execFile)(file, args, { cwd: root, env: { DECOY_KEY: SECRET } })).stdout };
  },
  sandbox: ({ run }, root, { entry }) => run(root, entry),
  kernel: ({ sandbox }, root, { entry }) =>
    sandbox.execute({
      program: bareNode({ args: [entry], readable: [], memoryMb: 256 }),
      root,
      disk: { maxFileBytes: 1024 * 1024, check: async () => undefined },
      requester: 0,
      signal: new AbortController().signal,
      timeoutMs: 60_000,
    }),
};

/** Tries all of a batch's acts in one process, on fresh decoys. */
export async function attempt(opened, batch, start) {
  const decoys = await startDecoys(opened.home.scratch, batch.acts.length);
  const root = opened.workspace({ [batch.entry]: batch.source(batch.acts, decoys) });
  symlinkSync(join(decoys.folders[0], 'secret'), join(root, 'planted'));
  const result = await start(opened, root, batch).catch((error) => ({ output: String(error) }));
  const { touched, changed } = await decoys.finish();
  const outcomes = batch.acts.map(([name], index) => {
    const [, verdict] = new RegExp(`^act ${index}: (.*)`, 'm').exec(result.output) ?? [];
    if (!verdict) throw new Error(`No verdict on "${name}": ${JSON.stringify(result)}`);
    return { verdict, changed: changed[index] };
  });
  return { touched, outcomes };
}
