// Replaces dist/main.js with a bundle, because Node takes longer to find and link several hundred files than to run
// them. Programs that the bot starts keep using the compiler's files beside it.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const CHUNK = 'bundle-';
/** Plain JavaScript without dependencies, needed at every start, and made of many files or mostly unused. */
const INLINED = ['@hono/node-server', '@valibot/to-json-schema', 'hono', 'marked', 'uqr', 'valibot', 'yaml'];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
for (const name of readdirSync('dist')) if (name.startsWith(CHUNK)) rmSync(`dist/${name}`);
await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  bundle: true,
  external: ['node:*', ...Object.keys(dependencies).filter((name) => !INLINED.includes(name))],
  // What the code imports on first use stays in a file of its own.
  splitting: true,
  chunkNames: `${CHUNK}[hash]`,
  format: 'esm',
  // Under "node", yaml offers only CommonJS.
  platform: 'neutral',
  target: 'node20',
});

const licences = INLINED.map((name) => {
  const file = readdirSync(`node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name}\n\n${readFileSync(`node_modules/${name}/${file}`, 'utf8')}`;
});
writeFileSync(`dist/${CHUNK}licences.txt`, licences.join('\n\n'));
