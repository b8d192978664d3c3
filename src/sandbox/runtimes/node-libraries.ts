import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

interface Manifest {
  readonly dependencies?: Record<string, string>;
  readonly optionalDependencies?: Record<string, string>;
}

/**
 * What a confined `script` must read to load these libraries and theirs, wherever the package manager has put them.
 * The node_modules around them is left out, because the bot may be installed in it, with its data.
 */
export function libraryPaths(script: string, names: readonly string[]): string[] {
  const paths = new Set<string>();
  const visited = new Set<string>();

  function add(from: string, name: string): void {
    const places = createRequire(from).resolve.paths(name) ?? [];
    const place = places.find((folder) => existsSync(join(folder, name, 'package.json')));
    // An optional one, such as a build for another processor.
    if (!place) return;
    // The permission model also judges the places where Node looks in vain, and a link before it is followed.
    for (const nearer of places.slice(0, places.indexOf(place))) {
      paths.add(join(nearer, name)).add(join(nearer, name, 'package.json'));
    }
    paths.add(lstatSync(place).isSymbolicLink() ? place : join(place, name));
    const folder = realpathSync(join(place, name));
    if (visited.has(folder)) return;
    visited.add(folder);
    paths.add(folder);
    const manifest = join(folder, 'package.json');
    const { dependencies, optionalDependencies }: Manifest = JSON.parse(readFileSync(manifest, 'utf8'));
    for (const next of Object.keys({ ...dependencies, ...optionalDependencies })) add(manifest, next);
  }

  for (const name of names) add(script, name);
  return [...paths];
}
