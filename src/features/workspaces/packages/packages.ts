import { mkdirSync, mkdtempSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../base/errors.ts';
import { MAX_DEPTH, MAX_ENTRIES } from '../../../base/fence/limits.ts';
import { surveyTree } from '../../../base/fence/tree.ts';
import type { Phrase } from '../../../base/phrase.ts';
import type { Turn } from '../../../chat/types.ts';
import type { RunResult } from '../../../sandbox/types.ts';
import type { Core } from '../../feature.ts';
import { isPackagePath, MEGABYTE } from '../limits.ts';
import { packagePhrases } from '../phrases/packages.ts';
import type { RunFolder } from '../quota.ts';
import type { Workspaces } from '../workspaces.ts';
import { installedIn, writeLists } from './lists.ts';
import { findNpm, npm } from './npm.ts';
import { findPip, pip } from './pip.ts';
import { type Incident, startRelay } from './relay.ts';
import type { PackageAccess } from './store.ts';
import { storeLimitMb } from './store.ts';
import { type Installer, type Manager, type ManagerName, specOf, type Wanted } from './types.ts';

/** Whatever `RUN_MEMORY_MB` is: that limit is for members' programs. */
const INSTALLER_MEMORY_MB = 256;
const TIMEOUT_MS = 240_000;
/** Packages asked for by name, for each manager in one workspace. */
const MAX_PACKAGES = 100;
const TOO_MANY_FILES = packagePhrases.tooManyFiles(MAX_ENTRIES, MAX_DEPTH);

interface InstallRequest {
  readonly workspaceId: string;
  readonly manager: ManagerName;
  readonly specs: readonly string[];
  readonly turn: Turn;
}

export interface Packages {
  /** Gives the requested packages with their exact versions. A failure changes nothing. */
  install(request: InstallRequest): Promise<string[]>;
}

export function createPackages({ sandbox, settings, home, log }: Core, workspaces: Workspaces): Packages {
  async function findInstaller(name: ManagerName): Promise<Installer> {
    const { confinement, python } = await sandbox.findings();
    if (confinement?.tier !== 'full') throw new Refusal(packagePhrases.cannotConfine);
    return name === 'npm' ? findNpm() : findPip(python, home.bin);
  }

  async function install({ workspaceId, manager: name, specs, turn }: InstallRequest): Promise<string[]> {
    const [requester, signal] = [turn.actor.person.id, turn.signal];
    const manager = { npm, pip }[name];
    const asked = specs.map((spec) => {
      const wanted = manager.parse(spec);
      if (!wanted) throw new Refusal(packagePhrases.badName(spec.slice(0, 80), name));
      return wanted;
    });
    const installer = await findInstaller(name);
    const maxMb = storeLimitMb(settings);
    const maxBytes = maxMb * MEGABYTE;

    async function runInstaller(runFolder: RunFolder, wanted: readonly Wanted[]): Promise<void> {
      // pip may download several versions of a package before it settles on one.
      const relay = await startRelay(settings[manager.registry], manager.protocol, 2 * maxBytes);
      try {
        const command = installer({ root: runFolder.root, relay: relay.origin, wanted, memoryMb: INSTALLER_MEMORY_MB });
        const job = { ...runFolder, ...command, port: relay.port, timeoutMs: TIMEOUT_MS, requester, signal };
        const result = await sandbox.execute(job);
        signal.throwIfAborted();
        if (result.ending.kind === 'exit' && result.ending.code === 0) return;
        const incident = relay.incident();
        if (incident?.kind === 'unreachable') log.warn(packagePhrases.checkRegistry(manager.registry), incident.cause);
        const reason = explain(result, incident, manager, maxMb);
        if (!reason) log.warn(packagePhrases.installerFailed(name), new Error(result.output.slice(-600)));
        throw new Refusal(reason ?? packagePhrases.failed);
      } finally {
        relay.close();
      }
    }

    async function build(runFolder: RunFolder, store: PackageAccess): Promise<string[]> {
      // The installer never sees the workspace or the store, so earlier packages are installed afresh beside the new.
      const earlier = installedIn(workspaces.files(workspaceId), manager);
      const byName = new Map([...earlier, ...asked].map((each) => [each.name, each]));
      if (byName.size > MAX_PACKAGES) throw new Refusal(packagePhrases.tooMany(MAX_PACKAGES));
      const wanted = [...byName.values()];
      await runInstaller(runFolder, wanted);

      const folder = join(runFolder.root, manager.folder);
      const { overgrown, bytes } = await surveyTree(folder);
      if (overgrown) throw new Refusal(TOO_MANY_FILES);
      // The watch may have missed the installer's last moment.
      if (bytes > maxBytes || (await runFolder.disk.check(0)) === 'disk')
        throw new Refusal(packagePhrases.tooLarge(maxMb));
      const installed = manager.inspect(folder, wanted);
      const parts: string[] = [];
      for (const names of await manager.split(folder)) {
        const part = mkdtempSync(join(runFolder.root, 'part-'));
        mkdirSync(join(part, manager.folder));
        for (const each of names) renameSync(join(folder, each), join(part, manager.folder, each));
        parts.push(await store.keep(part));
      }
      writeLists(folder, installed, parts);
      return installed.filter((each) => asked.some((one) => one.name === each.name)).map(specOf);
    }

    return workspaces.change(workspaceId, turn, (editor) => editor.replacePackages(manager.folder, maxBytes, build));
  }

  return { install };
}

/** Goes by how the versions are written, then by the workspace's programs. One name can be two unrelated packages. */
export function chooseManager(specs: readonly string[], paths: readonly string[]): ManagerName {
  if (specs.some((spec) => spec.includes('@'))) return 'npm';
  if (specs.some((spec) => /[=<>[]/.test(spec))) return 'pip';
  const own = paths.filter((path) => !isPackagePath(path));
  if (!own.some((path) => /\.py$/i.test(path))) return 'npm';
  if (!own.some((path) => /\.[mc]?[jt]s$/i.test(path))) return 'pip';
  throw new Refusal(packagePhrases.whichManager);
}

/** Why an install failed, in words for members. Undefined when the cause is not a known one. */
function explain(
  { ending, output }: RunResult,
  incident: Incident | undefined,
  manager: Manager,
  maxMb: number,
): Phrase | undefined {
  if (ending.kind === 'timeout') return packagePhrases.tooSlow;
  if (ending.kind === 'memory') return packagePhrases.tooComplex;
  if (ending.kind === 'files') return TOO_MANY_FILES;
  if (ending.kind === 'disk' || /EFBIG|File too large/.test(output)) return packagePhrases.tooLarge(maxMb);
  const cause = incident ?? manager.diagnose(output);
  if (!cause) return undefined;
  if (cause.kind === 'tooLarge') return packagePhrases.tooLarge(maxMb);
  return 'name' in cause ? packagePhrases[cause.kind](cause.name) : packagePhrases[cause.kind];
}
