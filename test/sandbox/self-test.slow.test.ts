import { readdirSync } from 'node:fs';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Denial } from '../../src/base/errors.ts';
import { askLandlockAbi, kernelCanConfine } from '../../src/sandbox/kernel/confine.ts';
import { launch } from '../../src/sandbox/launch.ts';
import { requireProgram, tempDir } from '../support/basics.ts';
import { openSandbox } from '../support/sandbox.ts';

// Spies, so that a test can play a host on which a layer is missing or does nothing.
vi.mock('../../src/sandbox/kernel/confine.ts', { spy: true });
vi.mock('../../src/sandbox/launch.ts', { spy: true });
const real = await vi.importActual('../../src/sandbox/launch.ts');

beforeEach(async (context) => {
  vi.resetAllMocks();
  requireProgram(context, kernelCanConfine() && (await askLandlockAbi()) > 0, 'Landlock');
});

async function open(values) {
  const opened = openSandbox(tempDir(), values);
  onTestFinished(() => opened.sandbox.close());
  const { confinement, python, notes } = await opened.sandbox.findings();
  const hello = (byOwner) => opened.run(opened.workspace({ 'a.js': 'console.log("hi")' }), 'a.js', { byOwner });
  return { ...opened, ...confinement, python, notes: notes.map((note) => note.en).join('\n'), hello };
}

test('below RUN_MIN_TIER only owners run code', async () => {
  const { tier, notes, hello, home } = await open({ SANDBOX_MAX_TIER: 'basic' });
  expect([tier, notes, readdirSync(home.temporary)]).toEqual(['basic', '', []]);
  await expect(hello(false)).rejects.toThrow(Denial);
  expect((await hello(true)).output).toBe('hi\n');
});

test('without Landlock it falls back to partial, says why, and members may run code', async () => {
  vi.mocked(askLandlockAbi).mockResolvedValue(0);
  const { tier, python, notes, hello } = await open();
  expect([tier, python]).toEqual(['partial', undefined]);
  expect(notes).toMatch(/"full".*landlock_create_ruleset/);
  expect((await hello(false)).output).toBe('hi\n');
});

test('a Landlock that stops nothing is found out', async () => {
  vi.mocked(launch).mockImplementation((job, { tier }) => real.launch(job, { tier, landlockAbi: 0 }));
  const { tier, notes, hello } = await open({ RUN_MIN_TIER: 'full' });
  expect(tier).toBe('partial');
  expect(notes).toContain('not stopped: read, write');
  await expect(hello(false)).rejects.toThrow('RUN_MIN_TIER');
});

test('a seccomp that stops nothing is found out', async () => {
  vi.mocked(launch).mockImplementation((job) => real.launch(job, { tier: 'basic', landlockAbi: 0 }));
  const { tier, notes } = await open({ SANDBOX_MAX_TIER: 'partial' });
  expect(tier).toBe('basic');
  expect(notes).toMatch(/"partial".*not stopped: .*signal, connect/);
});

test('a sandbox in which nothing works does not pass, and then not even owners run code', async () => {
  vi.mocked(launch).mockResolvedValue({ output: 'end\n', ending: { kind: 'exit', code: 0 } });
  const { tier, notes, hello } = await open();
  expect(tier).toBeUndefined();
  expect(notes.split('\n')).toHaveLength(3);
  await expect(hello(true)).rejects.toThrow('failed its self-test');
});
