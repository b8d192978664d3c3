import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import { bareNode } from '../../../sandbox/runtimes/node.ts';
import { packagePhrases } from '../phrases/packages.ts';
import { NAME, npmRegistry, RANGE } from './npm-registry.ts';
import type { Installer, Manager } from './types.ts';

const SPEC = new RegExp(`^(${NAME})(@${RANGE})?$`, 'i');
const CLI = 'bin/npm-cli.js';
const manifest = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.pipe(v.string(), v.regex(/^[\w.+-]{1,99}$/)) }),
);

export const npm: Manager = {
  folder: 'node_modules',
  registry: 'NPM_REGISTRY_URL',
  protocol: npmRegistry,

  parse(text) {
    const [, name, version = ''] = SPEC.exec(text) ?? [];
    // Phones capitalise words. Only a few old packages have capitals, and never just the first.
    const spelled = name && (/^[A-Z][^A-Z]*$/.test(name) ? name.toLowerCase() : name);
    return spelled ? { name: spelled, extras: '', version } : undefined;
  },

  diagnose(output) {
    const name = new RegExp(`No matching version found for (${NAME})@`, 'i').exec(output)?.[1];
    if (name) return { kind: 'noVersion', name };
    return output.includes('code ERESOLVE') ? { kind: 'conflict' } : undefined;
  },

  inspect(folder, wanted) {
    // It lists the relay's addresses, which mean nothing afterwards.
    rmSync(join(folder, '.package-lock.json'), { force: true });
    return wanted.map((each) => {
      const { version } = v.parse(manifest, readFileSync(join(folder, each.name, 'package.json'), 'utf8'));
      return { ...each, version: `@${version}` };
    });
  },

  // Node looks for a package's dependencies beside its real place.
  split: async (folder) => [await readdir(folder)],
};

/** The npm that came with this Node, where Node's own builds and Debian's keep it. */
export function findNpm(): Installer {
  const found = ['lib/node_modules/npm', 'share/nodejs/npm']
    .map((path) => join(dirname(process.execPath), '..', path))
    .find((path) => existsSync(join(path, CLI)));
  if (!found) throw new Refusal(packagePhrases.noNpm);
  const folder = realpathSync(found);

  return ({ root, relay, wanted, memoryMb }) => {
    const dependencies = Object.fromEntries(wanted.map(({ name, version }) => [name, version.slice(1) || '*']));
    writeFileSync(join(root, 'package.json'), JSON.stringify({ name: 'workspace', dependencies }));
    const options = {
      prefix: root,
      cache: join(root, 'cache'),
      userconfig: join(root, 'no-user-config'),
      globalconfig: join(root, 'no-global-config'),
      registry: relay,
      proxy: relay,
      'https-proxy': relay,
      'ignore-scripts': true,
      'bin-links': false,
      'package-lock': false,
      'update-notifier': false,
      audit: false,
      fund: false,
      'fetch-retries': 0,
      maxsockets: 4,
      'logs-max': 0,
      loglevel: 'error',
    };
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    return {
      program: bareNode({ args: [join(folder, CLI), 'install', ...flags], readable: [folder], memoryMb }),
      env: { NODE_DISABLE_COMPILE_CACHE: '1' },
    };
  };
}
