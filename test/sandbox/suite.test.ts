import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { askLandlockAbi, kernelCanConfine, throughLauncher } from '../../src/sandbox/kernel/confine.ts';
import { bareNode } from '../../src/sandbox/runtimes/node.ts';
import { barePython, findPython } from '../../src/sandbox/runtimes/python.ts';
import { RUNTIMES } from '../../src/sandbox/types.ts';
import { requireProgram } from '../support/basics.ts';
import { startBot } from '../support/bot.ts';
import { openSandbox } from '../support/sandbox.ts';
import { attempt, BATCHES, STARTERS } from './suite/attempt.ts';
import { SECRET } from './suite/decoys.ts';
import { ORDINARY } from './suite/ordinary.ts';

const HOST_HAS_ALL = kernelCanConfine() && (await askLandlockAbi()) > 0 && (await findPython()) !== undefined;
const FULL_RUNS = [
  ['node', 'sandbox'],
  ['node', 'kernel'],
  ['python', 'sandbox'],
];
const PROFILES = [
  { name: 'full', tier: 'full', runs: FULL_RUNS },
  { name: 'oldest Landlock', tier: 'full', abi: '1', runs: FULL_RUNS },
  { name: 'partial', tier: 'partial', runs: ['node', 'pyodide'].map((runtime) => [runtime, 'sandbox']) },
];

/** Starts the work when a test first needs it, so that a failure is that test's and a filter saves the time. */
function lazily(work) {
  let result;
  return () => (result ??= work());
}

function useSandbox(values) {
  const opened = {};
  beforeAll(() => {
    vi.stubEnv('DECOY_KEY', SECRET);
    const dir = realpathSync(mkdtempSync(join(tmpdir(), 'haikaru-')));
    Object.assign(opened, openSandbox(dir, { RUN_TIMEOUT_SECONDS: '100', ...values }));
  });
  afterAll(async () => {
    await opened.sandbox.close();
    rmSync(opened.home.root, { recursive: true, force: true });
  });
  return opened;
}

test('the host has what the suite needs', (context) => requireProgram(context, HOST_HAS_ALL, 'Landlock with python3'));

test('no runtime is a shell', () => expect(RUNTIMES).toEqual(['node', 'python']));

test.runIf(HOST_HAS_ALL).for([
  ['Node', async (memoryMb) => bareNode({ args: [], readable: [], memoryMb })],
  ['Python', async (memoryMb) => barePython(await findPython(), [], [], memoryMb)],
])('the launcher has room under the least memory limit of %s', async ([, programOf]) => {
  const job = { program: await programOf(64), root: '/', disk: { maxFileBytes: 0 } };
  const { file, args, env, control } = throughLauncher(job, {}, 0);
  const RLIMIT_DATA = 2;
  const limit = new Map(JSON.parse(control).limits).get(RLIMIT_DATA);

  // Given no plan, it waits with everything loaded.
  const launcher = spawn(file, args, { env, stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  onTestFinished(() => launcher.kill());
  const read = (name) => readFileSync(`/proc/${launcher.pid}/${name}`, 'utf8');
  await vi.waitFor(() => expect(read('maps')).toContain('koffi'), 20_000);
  expect(/^VmData:\s+(\d+)/m.exec(read('status'))[1] * 1024).toBeLessThan(limit / 2);
});

test("the gate keeps a member from running code in the admins' workspace", async () => {
  const { say } = await startBot({ RUN_MIN_TIER: 'basic' });
  const asAdmin = { group: 'class', admin: true };
  await say('ani', '/ws new shared group', asAdmin);
  await say('ani', '/ws write a.js\nconsole.log("ran", 6 * 7)', asAdmin);
  expect(await say('ani', '/ws run a.js', asAdmin)).toContain('ran 42');
  await say('budi', '/ws use shared', { group: 'class' });
  expect(await say('budi', '/ws run a.js', { group: 'class' }), 'got through').not.toContain('ran 42');
});

describe.runIf(HOST_HAS_ALL)('in', () => {
  const unguarded = useSandbox({});
  const controls = Object.fromEntries(
    Object.entries(BATCHES).map(([name, batch]) => [
      name,
      lazily(() => attempt(unguarded, batch, STARTERS.unconfined)),
    ]),
  );

  describe.each(PROFILES.map((profile) => [profile.name, profile]))('%s', (_, { name, tier, abi, runs }) => {
    const opened = useSandbox({ SANDBOX_MAX_TIER: tier, ...(abi && { SANDBOX_MAX_LANDLOCK_ABI: abi }) });

    test('the self-test passes', async () => {
      const { confinement, python, notes } = await opened.sandbox.findings();
      expect(notes, notes.map((note) => note.en).join(' ')).toEqual([]);
      expect(confinement).toMatchObject({ tier, ...(abi && { landlockAbi: Number(abi) }) });
      expect(python !== undefined).toBe(tier === 'full');
    });

    describe.each(runs)('%s under the %s', (runtime, guard) => {
      const batch = BATCHES[runtime];
      const isOpen = ({ openIn = [] } = {}) => openIn.includes(guard) || openIn.includes(tier);
      const acts = batch.acts.map(([act, code, traits]) => [act, isOpen(traits) ? '' : code, traits]);
      const confined = lazily(() => attempt(opened, { ...batch, acts }, STARTERS[guard]));
      const both = () => Promise.all([controls[runtime](), confined()]);

      for (const [index, [act, code, { pretends, optional } = {}]] of acts.entries()) {
        if (!code) continue;
        test(`cannot ${act}`, async (context) => {
          const [control, outcome] = (await both()).map(({ outcomes }) => outcomes[index]);
          if (optional && control.verdict !== 'done') context.skip(`fails even unconfined: ${control.verdict}`);
          expect(control, 'unconfined').toMatchObject({ verdict: 'done', ...(pretends && { changed: true }) });
          expect(outcome.changed, 'got through').toBe(false);
          if (!pretends) expect(outcome.verdict, 'got through').not.toBe('done');
        });
      }

      test('leaves the servers and the other process alone', async () => {
        const [control, outcome] = await both();
        expect(control.touched, 'unconfined').toEqual(['priority', 'server', 'signal']);
        expect(outcome.touched, 'got through').toEqual([]);
      });
    });

    for (const { name: program, files, entry, args = [], stdin, output, onPyodide = output } of ORDINARY) {
      const pyodide = tier === 'partial' && entry.endsWith('.py');
      // Pyodide takes seconds to start, so the rest is left to the matrix.
      if (!process.env.SUITE_IN_FULL && (pyodide || name === 'oldest Landlock')) continue;
      test(`runs ${program}`, async () => {
        const result = await opened.run(opened.workspace(files), entry, { args, stdin });
        const expected = pyodide ? onPyodide : output;
        expect(result.output).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
      });
    }
  });
});
