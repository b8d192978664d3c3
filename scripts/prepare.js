// Makes a checkout runnable: installs the locked dependencies and builds, each only when needed.
// Plain JavaScript, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled() {
  const { packages } = readJson('package-lock.json');
  const required = Object.entries(packages).filter(
    ([path, { optional, devOptional }]) => path && !optional && !devOptional,
  );
  return required.every(
    ([path, { version }]) => existsSync(`${path}/package.json`) && readJson(`${path}/package.json`).version === version,
  );
}

function isBuilt() {
  // The build writes this file last.
  const built = statSync('dist/npm-lock.json', { throwIfNoEntry: false });
  const sources = readdirSync('src', { recursive: true }).map((path) => `src/${path}`);
  const scripts = ['bundle', 'bundle-runtime', 'bundle-libraries', 'copy-assets'].map((name) => `scripts/${name}.js`);
  const recipe = ['package.json', 'package-lock.json', 'tsconfig.json', ...scripts];
  return built !== undefined && [...recipe, ...sources].every((path) => statSync(path).mtimeMs <= built.mtimeMs);
}

function npm(command) {
  // The shell finds npm.cmd on Windows. Standard output stays free for `npm pack --json`, and input for the bot.
  // The two flags undo what an outer `npm install --global` or `npm pack --dry-run` hands down.
  const { status } = spawnSync(`npm --global=false --dry-run=false ${command}`, {
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

// A published package has no sources and is ready as it is.
if (existsSync('src')) {
  if (!isInstalled()) npm('ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund');
  if (!process.argv.includes('--no-build') && !isBuilt()) npm('run build');
}
