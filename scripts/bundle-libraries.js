// Bundles the packages that members' programs load with no install. That takes seconds, so the result is kept until
// the lockfile, the list or this script changes.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import { LIBRARIES } from '../dist/sandbox/libraries.js';

const CACHE = 'node_modules/.cache/ai-haikaru-libraries';
const require = createRequire(import.meta.url);
const packages = Object.entries(LIBRARIES).filter(([, { guest }]) => !guest);

/** A few packages are published with only the name of their licence. */
function licenceOf(folder) {
  const { name, version, license = 'no licence named', author } = require(resolve(folder, 'package.json'));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => /^(licen[cs]e|notice)/i.test(entry.name))
    .flatMap((entry) =>
      entry.isDirectory() ? readdirSync(`${folder}/${entry.name}`).map((file) => `${entry.name}/${file}`) : entry.name,
    )
    .map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
  return [`${name} ${version} (${license})${author ? `, by ${author.name ?? author}` : ''}`, ...texts].join('\n\n');
}

async function bundle(name, { data = [], prelude = '' }, folder) {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    entryPoints: [require.resolve(name)],
    outfile: `${folder}/bundle.cjs`,
    bundle: true,
    minify: true,
    // Programs print objects, and should see the classes that the library's manual names.
    keepNames: true,
    platform: 'node',
    target: 'node20',
    define: { 'import.meta.url': '__bundleUrl' },
    banner: { js: `const __bundleUrl = require('node:url').pathToFileURL(__filename).href;${prelude}` },
    metafile: true,
    logLevel: 'error',
  });
  for (const each of data) {
    cpSync(`node_modules/${each}`, `${folder}/${basename(each)}`, {
      recursive: true,
      filter: (path) => !path.endsWith('.mjs'),
    });
  }

  // Node finds the names for `import { … }` by reading the source, and cannot in a minified bundle.
  const names = Object.keys(require(resolve(folder, 'bundle.cjs'))).map((key) => `exports.${key}`);
  const entry = `const library = require('./bundle.cjs');\nmodule.exports = library;\n0 && (${[...names, 0].join(' = ')});\n`;
  writeFileSync(`${folder}/index.cjs`, entry);

  const inside = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  // Some come with their dependencies bundled already.
  const declared = Object.keys(require(resolve(`node_modules/${name}/package.json`)).dependencies ?? {})
    .filter((each) => !each.startsWith('@types/'))
    .map((each) => [`node_modules/${name}/node_modules/${each}`, `node_modules/${each}`].find(existsSync));
  writeFileSync(`${folder}/licences.txt`, [...new Set([...inside, ...declared])].sort().map(licenceOf).join('\n\n'));
}

const key = createHash('sha256')
  .update(readFileSync('package-lock.json'))
  .update(readFileSync(new URL(import.meta.url)))
  .update(JSON.stringify(packages))
  .digest('hex');
if (!existsSync(`${CACHE}/${key}`)) {
  rmSync(CACHE, { recursive: true, force: true });
  await Promise.all(packages.map(([name, library]) => bundle(name, library, `${CACHE}/draft/${name}`)));
  renameSync(`${CACHE}/draft`, `${CACHE}/${key}`);
}
cpSync(`${CACHE}/${key}`, 'dist/sandbox/libraries', { recursive: true });
