// Makes the script that goes into every published page. It must be one line, or the page's line numbers would shift.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { outputFiles } = await build({
  entryPoints: ['src/features/sites/runtime/main.ts'],
  bundle: true,
  minify: true,
  format: 'iife',
  // Phones are kept for years.
  target: 'es2020',
  // A template may hold a real line break.
  supported: { 'template-literal': false },
  legalComments: 'none',
  write: false,
});
// The name keeps its lines in a stack from being taken for the page's.
const script = `${outputFiles[0].text.trim()}//# sourceURL=haikaru.js`;
if (/[\r\n]|<!--|<\/script/i.test(script)) throw new Error('The runtime cannot be put inline on one line.');
mkdirSync('dist/features/sites', { recursive: true });
writeFileSync('dist/features/sites/runtime.js', script);
