import { existsSync, readdirSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../base/errors.ts';
import { barePython } from '../../../sandbox/runtimes/python.ts';
import type { NativePython } from '../../../sandbox/types.ts';
import { packagePhrases } from '../phrases/packages.ts';
import { NAME, pipIndex } from './pip-index.ts';
import { type Installer, type Manager, specOf } from './types.ts';

const CLAUSE = String.raw`(?:[=!~]=|[<>]=?)\d[\w.*+!]{0,63}`;
const SPEC = new RegExp(String.raw`^(${NAME})(\[[\w,.-]{1,99}\])?(${CLAUSE}(?:,${CLAUSE}){0,7})?$`, 'i');
/** pip takes these for files. */
const ARCHIVE = /\.(?:whl|zip|tar|t[bglx]z|tar\.\w+)$/i;
const MAX_RECORD_BYTES = 4 * 1024 * 1024;
const DEBIAN_WHEELS = '/usr/share/python-wheels';
/** pip names the system in its user agent, and stops if this file exists but is closed to it. */
const DEBIAN_VERSION = '/etc/debian_version';

const canonical = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

export const pip: Manager = {
  folder: '.python_packages',
  registry: 'PYPI_INDEX_URL',
  protocol: pipIndex,

  parse(text) {
    const [, name, extras = '', version = ''] = SPEC.exec(text) ?? [];
    return name && !ARCHIVE.test(name) && !ARCHIVE.test(text) ? { name: canonical(name), extras, version } : undefined;
  },

  diagnose(output) {
    if (output.includes('ResolutionImpossible')) return { kind: 'conflict' };
    // pip starts other programs only to fetch a repository or to build from source, and the sandbox lets it start none.
    if (/while executing command|Cannot find command| file:/.test(output)) return { kind: 'notRegistry' };
    const name = new RegExp(`No matching distribution found for (${NAME})`, 'i').exec(output)?.[1];
    if (!name) return undefined;
    return { kind: output.includes('(from versions: none)') ? 'noWheel' : 'noVersion', name };
  },

  inspect(folder, wanted) {
    const versions = new Map<string, string>();
    for (const entry of readdirSync(folder)) {
      const [, name, version] = /^([\w.]+)-([\w.+!]{1,64})\.dist-info$/.exec(entry) ?? [];
      if (!name) continue;
      // pip leaves this in what it took from an address instead of the index.
      if (existsSync(join(folder, entry, 'direct_url.json'))) throw new Refusal(packagePhrases.notRegistry);
      versions.set(canonical(name), `==${version}`);
    }
    return wanted.map((each) => ({ ...each, version: versions.get(each.name) ?? each.version }));
  },

  /** One part for each wheel, so that pandas and matplotlib share their numpy. Wheels that share a folder stay together. */
  async split(folder) {
    const names = await readdir(folder);
    const partOf = new Map(names.map((name) => [name, [name]]));
    for (const info of names.filter((name) => name.endsWith('.dist-info'))) {
      const tops = await takeRecord(join(folder, info));
      const part = [...new Set([info, ...tops].map((name) => partOf.get(name) ?? []))].flat();
      for (const name of part) partOf.set(name, part);
    }
    return [...new Set(partOf.values())];
  },
};

/**
 * The top-level names that a wheel brought. It removes pip's notes of them, which differ between a wheel that was asked
 * for and the same one as a dependency.
 */
async function takeRecord(info: string): Promise<Set<string>> {
  const record = join(info, 'RECORD');
  const stats = await stat(record).catch(() => undefined);
  if (!stats?.isFile() || stats.size > MAX_RECORD_BYTES) return new Set();
  const text = await readFile(record, 'utf8');
  for (const file of [record, join(info, 'REQUESTED')]) await rm(file, { recursive: true, force: true });
  return new Set(text.match(/^[^/,\n]+/gm));
}

/** pip runs straight from its wheel: the newest in `bin`, else Debian's. */
export function findPip(python: NativePython | undefined, bin: string): Installer {
  if (!python) throw new Refusal(packagePhrases.noPython);
  const [wheel] = [bin, DEBIAN_WHEELS].filter(existsSync).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^pip-.*\.whl$/.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
      .map((name) => join(folder, name)),
  );
  if (!wheel) throw new Refusal(packagePhrases.noPip);

  return ({ root, relay, wanted, memoryMb }) => {
    const args = [
      ...[join(wheel, 'pip'), 'install', '--isolated', '--quiet', '--no-input', '--disable-pip-version-check'],
      ...['--index-url', relay, '--proxy', relay, '--retries', '0', '--timeout', '60', '--no-cache-dir'],
      ...['--only-binary', ':all:', '--no-compile', '--target', join(root, pip.folder), '--'],
      ...wanted.map(specOf),
    ];
    // With this value pip reads no configuration file at all.
    return {
      program: barePython(python, args, [wheel, DEBIAN_VERSION], memoryMb),
      env: { PIP_CONFIG_FILE: '/dev/null' },
    };
  };
}
