// Replaces dist/main.js with a bundle of the bot's own modules, because Node takes longer to find and link several
// hundred files than to run them. Programs that the bot starts keep using the compiler's files beside it.
import { readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const CHUNK = 'bundle-';

for (const name of readdirSync('dist')) if (name.startsWith(CHUNK)) rmSync(`dist/${name}`);
await build({
  entryPoints: ['src/main.ts'],
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  // What the code imports on first use stays in a file of its own.
  splitting: true,
  chunkNames: `${CHUNK}[hash]`,
  format: 'esm',
  platform: 'node',
  target: 'node20',
});
