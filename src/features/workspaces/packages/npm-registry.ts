import * as v from 'valibot';
import type { Links, Protocol } from './types.ts';

export const NAME = String.raw`(?:@[a-z\d][\w.-]{0,99}/[\w-]|[a-z\d])[\w.-]{0,212}`;
/** A range or a tag. npm takes a leading dot for a folder, and these endings for a file. */
export const RANGE = String.raw`(?!\.)[\w .^~<>=|*+-]{0,200}(?<!\.tgz|\.tar|\.tar.gz)`;

const PAGE = new RegExp(`^${NAME}$`, 'i');
/** An alias names another package of the same registry. Common libraries depend on them. */
const FROM_REGISTRY = new RegExp(`^(?:${RANGE}|npm:${NAME}(?:@${RANGE})?)$`, 'i');

const dependencies = v.fallback(v.record(v.string(), v.string()), {});
const passed = v.optional(v.unknown());
// Leaving out `_hasShrinkwrap` keeps npm from following the addresses in a package's own lock file.
const release = v.object({
  name: v.string(),
  version: v.string(),
  dist: v.object({ tarball: v.string(), integrity: passed, shasum: passed }),
  dependencies,
  optionalDependencies: dependencies,
  peerDependencies: dependencies,
  peerDependenciesMeta: passed,
  bundleDependencies: passed,
  deprecated: passed,
  engines: passed,
  os: passed,
  cpu: passed,
  libc: passed,
});
const packument = v.object({
  name: v.string(),
  'dist-tags': passed,
  versions: v.optional(v.record(v.string(), release), {}),
});

function rewrite(page: string, links: Links): string {
  const parsed = v.parse(packument, JSON.parse(page));
  for (const { dist, dependencies, optionalDependencies, peerDependencies } of Object.values(parsed.versions)) {
    dist.tarball = links.file(dist.tarball);
    for (const needs of [dependencies, optionalDependencies, peerDependencies]) {
      for (const [name, spec] of Object.entries(needs)) if (!FROM_REGISTRY.test(spec)) needs[name] = links.refused;
    }
  }
  return JSON.stringify(parsed);
}

export const npmRegistry: Protocol = {
  mediaType: 'application/vnd.npm.install-v1+json',
  nameIn: (path) => PAGE.exec(path.replace(/%2f/i, '/'))?.[0],
  pageOf: (name) => name.replace('/', '%2f'),
  rewrite,
};
