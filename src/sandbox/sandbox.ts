import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { Denial, Refusal } from '../base/errors.ts';
import { PACKAGE_ROOT } from '../base/installation.ts';
import type { BaseParts } from '../base/parts.ts';
import { withMemory } from './converter.ts';
import { zoneForLibc, zoneForNode } from './environment.ts';
import { launch } from './launch.ts';
import { sandboxPhrases } from './phrases.ts';
import { RunQueue } from './queue.ts';
import { presentable } from './report.ts';
import { nodeProgram, packageFolder } from './runtimes/node.ts';
import { pyodideProgram } from './runtimes/pyodide.ts';
import { pythonProgram } from './runtimes/python.ts';
import { selfTest } from './self-test.ts';
import { keptMemory, programMemory } from './settings.ts';
import {
  type Confinement,
  type Findings,
  type Job,
  type Program,
  type RunRequest,
  type RunResult,
  type Sandbox,
  TIERS,
} from './types.ts';

export function createSandbox({ settings, home }: Pick<BaseParts, 'settings' | 'home'>): Sandbox {
  const queue = new RunQueue(() => ({
    slots: settings.RUN_CONCURRENCY,
    memoryMb: settings.CHILD_MEMORY_MB,
    keptMb: keptMemory(settings),
  }));
  // A resident waiting for another in `queue` would hold up the very runs that the other waits for.
  const residents = new RunQueue(() => ({ slots: 1, memoryMb: Number.POSITIVE_INFINITY }));
  const underWay = new Map<AbortController, Promise<unknown>>();
  const closing = new AbortController();
  let tested: Promise<Findings> | undefined;

  function findings(): Promise<Findings> {
    tested ??= selfTest(settings, home, closing.signal);
    return tested;
  }

  async function execute(job: Job, packages: readonly string[] = []): Promise<RunResult> {
    const { confinement, python } = await findings();
    closing.signal.throwIfAborted();
    if (!confinement) throw new Refusal(sandboxPhrases.cannotConfine);
    const stopper = new AbortController();
    const signal = AbortSignal.any([job.signal, stopper.signal]);
    const { requester, program, short, leastMb, shareMb = program.memoryMb } = job;
    const ticket = { requester, memoryMb: shareMb, short, leastMb, signal };
    const running = queue.add(ticket, async (memoryMb, rebook): Promise<RunResult> => {
      signal.throwIfAborted();
      const admitted = { ...job, program: withMemory(program, memoryMb), signal };
      if (shareMb < program.memoryMb) return launchGrowing(admitted, confinement, rebook);
      const run = await launch(admitted, confinement);
      return memoryMb < program.memoryMb ? { ...run, squeezedMb: memoryMb } : run;
    });
    underWay.set(stopper, running);
    const result = await running.finally(() => underWay.delete(stopper));
    const serverFolders = [
      realpathSync(home.root),
      PACKAGE_ROOT,
      ...packages,
      // A package manager may have put these outside the bot's own folder.
      ...['jiti', 'pyodide'].map(packageFolder),
      dirname(process.execPath),
      ...(python ? [python.stdlib] : []),
    ];
    return presentable(result, job.root, serverFolders);
  }

  async function launchGrowing(job: Job, confinement: Confinement, book: (mb: number) => number): Promise<RunResult> {
    let squeezedMb: number | undefined;
    const rebook = (usedMb: number): number => {
      const bookedMb = book(usedMb);
      if (bookedMb < Math.min(usedMb, settings.CHILD_MEMORY_MB)) squeezedMb = bookedMb;
      return bookedMb;
    };
    const run = await launch({ ...job, rebook }, confinement);
    return squeezedMb === undefined ? run : { ...run, squeezedMb };
  }

  function programFor(request: RunRequest, { python }: Findings, memoryMb: number): Program {
    switch (request.runtime) {
      case 'node':
        return nodeProgram(request, memoryMb);
      case 'python':
        return python ? pythonProgram(python, request, memoryMb) : pyodideProgram(request, memoryMb);
    }
  }

  return {
    findings,
    execute,
    async run(request) {
      const found = await findings();
      const tier = found.confinement?.tier;
      if (!tier) throw new Refusal(sandboxPhrases.cannotConfine);
      if (!request.byOwner && TIERS.indexOf(tier) < TIERS.indexOf(settings.RUN_MIN_TIER)) {
        throw new Denial(sandboxPhrases.ownersOnly(tier, settings.RUN_MIN_TIER));
      }
      const { root, stdin, disk, requester, signal, bridge, timeZone = 'UTC' } = request;
      const isNative = request.runtime === 'python' && found.python !== undefined;
      const { shareMb, mostMb } = programMemory(settings);
      const program = programFor(request, found, mostMb);
      return execute(
        {
          root,
          stdin,
          disk,
          requester,
          signal,
          bridge,
          env: { TZ: isNative ? zoneForLibc(timeZone) : zoneForNode(timeZone) },
          program,
          // With what its runtime adds for itself.
          shareMb: shareMb + program.memoryMb - mostMb,
          timeoutMs: settings.RUN_TIMEOUT_SECONDS * 1000,
        },
        request.packages,
      );
    },
    async reside(request, work) {
      closing.signal.throwIfAborted();
      const stopper = new AbortController();
      const ticket = { ...request, signal: AbortSignal.any([request.signal, stopper.signal]) };
      const residing = residents.add(ticket, () => queue.add({ ...ticket, resident: true }, () => work(ticket.signal)));
      underWay.set(stopper, residing);
      return residing.finally(() => underWay.delete(stopper));
    },
    async close() {
      closing.abort();
      for (const stopper of underWay.keys()) stopper.abort();
      await Promise.allSettled([tested, ...underWay.values()]);
    },
  };
}
