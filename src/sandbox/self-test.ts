import type { Home } from '../base/config/home.ts';
import type { Settings } from '../base/config/settings.ts';
import { built } from '../base/installation.ts';
import type { Phrase } from '../base/phrase.ts';
import { type Decoys, withDecoys } from './decoys.ts';
import { askLandlockAbi, kernelCanConfine } from './kernel/confine.ts';
import { launch } from './launch.ts';
import { sandboxPhrases } from './phrases.ts';
import { bareNode, permittedNode } from './runtimes/node.ts';
import { barePython, findPython } from './runtimes/python.ts';
import { type Confinement, type Findings, type NativePython, type Program, TIERS, type Tier } from './types.ts';

const PROBE = { memoryMb: 128, timeoutMs: 60_000 };
/** What each layer must stop by itself. */
const STOPPED_BY = {
  permissionModel: ['read', 'write', 'stat', 'link', 'database', 'spawn'],
  seccomp: ['link', 'spawn', 'signal', 'connect'],
  landlock: ['read', 'write', 'database'],
};

/** Finds the strongest tier that really holds on this host, by trying it in both directions. Never rejects. */
export async function selfTest(settings: Settings, home: Home, signal: AbortSignal): Promise<Findings> {
  const notes: Phrase[] = [];
  const allowed = TIERS.slice(0, TIERS.indexOf(settings.SANDBOX_MAX_TIER) + 1);
  for (const tier of allowed.filter((tier) => tier === 'basic' || kernelCanConfine()).reverse()) {
    try {
      return await withDecoys(home, async (decoys) => {
        const confinement = { tier, landlockAbi: await landlockAbiFor(tier, settings) };
        const trial = new Trial(decoys, confinement, signal);
        await trial.node();
        const python =
          tier === 'full'
            ? await trial.python().catch((error) => void notes.push(sandboxPhrases.pythonFailed(reason(error))))
            : undefined;
        return { confinement, python, notes };
      });
    } catch (error) {
      notes.push(sandboxPhrases.tierFailed(tier, reason(error)));
    }
  }
  return { confinement: undefined, python: undefined, notes };
}

async function landlockAbiFor(tier: Tier, settings: Settings): Promise<number> {
  if (tier !== 'full') return 0;
  const abi = await askLandlockAbi();
  if (!(abi > 0)) throw new Error('landlock_create_ruleset: not available');
  return Math.min(abi, settings.SANDBOX_MAX_LANDLOCK_ABI ?? abi);
}

function reason(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim().slice(0, 300);
}

/** Each method throws unless the permitted act works and every forbidden one fails. */
class Trial {
  constructor(
    private readonly decoys: Decoys,
    private readonly confinement: Confinement,
    private readonly signal: AbortSignal,
  ) {}

  async node(): Promise<void> {
    const { root, args } = this.decoys;
    const { tier } = this.confinement;
    const options = {
      args: [built('sandbox/guest/probe.cjs'), ...args],
      readable: [built('sandbox/guest')],
      memoryMb: PROBE.memoryMb,
    };
    await this.#expectStopped(permittedNode(root, options), STOPPED_BY.permissionModel);
    // Without the permission model, which would hide a kernel layer that does nothing.
    if (tier !== 'basic')
      await this.#expectStopped(bareNode(options), [
        ...STOPPED_BY.seccomp,
        ...(tier === 'full' ? STOPPED_BY.landlock : []),
      ]);
  }

  async python(): Promise<NativePython | undefined> {
    const python = await findPython();
    if (!python) return undefined;
    const program = barePython(
      python,
      [built('sandbox/guest/probe.py'), ...this.decoys.args],
      [built('sandbox/guest')],
      PROBE.memoryMb,
    );
    await this.#expectStopped(program, [...STOPPED_BY.seccomp, ...STOPPED_BY.landlock]);
    return python;
  }

  async #expectStopped(program: Program, forbidden: readonly string[]): Promise<void> {
    this.signal.throwIfAborted();
    const disk = { maxFileBytes: 1024, check: async () => undefined };
    const job = {
      program,
      root: this.decoys.root,
      disk,
      requester: 0,
      signal: this.signal,
      timeoutMs: PROBE.timeoutMs,
    };
    const { output, ending } = await launch(job, this.confinement);
    const worked = output.split(/\r?\n/);
    if (!worked.includes('work') || !worked.includes('end')) throw new Error(`${JSON.stringify(ending)} ${output}`);
    const open = forbidden.filter((act) => worked.includes(act));
    if (open.length > 0) throw new Error(`not stopped: ${open.join(', ')}`);
  }
}
