// The real bot, installed in each of the ways that people install it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, requireProgram, tempDir } from '../support/basics.ts';
import { spawnBot } from '../support/process.ts';
import { DONE, hasTerminal, installEgg, packProject, ROOT, run, startServer } from '../support/wings.ts';
import { tour } from './tour.ts';

const OTHER_NODES = process.env.TEST_NODES?.split(':') ?? [];
const NODES = [process.execPath, ...OTHER_NODES];
const NEWEST_NODE = NODES.at(-1);
const git = (cwd, ...args) =>
  run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd });

/** A repository of the working tree as it is now, with nothing installed or built. */
async function freshClone() {
  const clone = tempDir();
  const { stdout } = await git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of stdout.split('\0').filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(clone, path));
  }
  await git(clone, 'init', '--quiet');
  await git(clone, 'add', '.');
  await git(clone, 'commit', '--quiet', '-m', 'Snapshot');
  return clone;
}

/** Runs a command outside a panel until the bot is ready, then stops it with SIGTERM. */
async function runUntilReady(command, args, cwd) {
  const env = { ...process.env, WA_ENABLED: 'false', PORT: String(await freePort()) };
  const child = spawn(command, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
      if (output.includes(DONE) && !child.killed) child.kill();
    });
  }
  const [exitCode] = await once(child, 'close');
  expect(output).toContain(DONE);
  expect(exitCode).toBe(0);
  return output;
}

const onPanel = (server, node) => async (env) => {
  const bot = await startServer(server, { env, node });
  return { ...bot, url: `http://127.0.0.1:${bot.port}` };
};

const inEmptyFolder = (main) => async (env) => {
  const bot = await spawnBot(env, { main });
  return { ...bot, type: (line) => bot.child.stdin.write(`${line}\n`) };
};

test('other versions of Node are at hand', (context) =>
  requireProgram(context, OTHER_NODES.length > 0, 'another Node (TEST_NODES)'));

test('the egg installs locked versions from an archive, and every Node runs them', async (context) => {
  requireProgram(context, hasTerminal, "util-linux's script");
  const { server, output } = await installEgg({ env: { APP_SOURCE: await packProject() } });
  expect(output).toContain('AI-Haikaru is installed');

  const versions = (path) =>
    Object.entries(JSON.parse(readFileSync(path, 'utf8')).packages).map(([name, { version }]) => `${name}@${version}`);
  const installed = versions(join(server, 'app/node_modules/.package-lock.json'));
  expect(installed).toContainEqual(expect.stringContaining('baileys@'));
  expect(versions(join(ROOT, 'package-lock.json'))).toEqual(expect.arrayContaining(installed));
  expect((await run('find', [server, '-type', 'l'])).stdout).toBe('');

  for (const node of NODES) {
    for (const folder of ['data', 'scratch']) rmSync(join(server, folder), { recursive: true, force: true });
    await tour(onPanel(server, node));
  }
});

test('the egg builds the ref of a git URL, and keeps neither .git nor the build tools', async (context) => {
  requireProgram(context, hasTerminal, "util-linux's script");
  const repository = await freshClone();
  await git(repository, 'branch', 'stable');
  await git(repository, 'rm', '--quiet', 'package.json');
  await git(repository, 'commit', '--quiet', '-m', 'Break the default branch');

  const mistyped = await installEgg({ env: { APP_SOURCE: `file://${repository}#stabel` } });
  expect(mistyped.output).toContain('is not in that repository');

  // The newest Node installs, and the oldest runs.
  const PATH = [dirname(NEWEST_NODE), process.env.PATH].join(delimiter);
  const { server, output } = await installEgg({ env: { APP_SOURCE: `git+file://${repository}#stable`, PATH } });
  expect(output).toContain('AI-Haikaru is installed');
  expect(readdirSync(join(server, 'app'))).not.toContain('.git');
  expect(readdirSync(join(server, 'app/node_modules'))).not.toContain('typescript');
  await tour(onPanel(server, process.execPath));
});

test('`npm start` alone runs a fresh clone, and builds again only after an edit', async () => {
  const clone = await freshClone();
  const start = () => runUntilReady('npm', ['start'], clone);
  expect(await start()).toContain('tsc --noCheck');
  expect(await start()).not.toContain('tsc --noCheck');
  appendFileSync(join(clone, 'src/base/log.ts'), "console.log('an edit');\n");
  expect(await start()).toContain('an edit');
});

test.for([
  ['an archive', packProject],
  ['a git URL', async () => `git+file://${await freshClone()}`],
])('the ai-haikaru command, installed from %s, runs in an empty folder', async ([, source]) => {
  const prefix = tempDir();
  await run('npm', ['install', '--prefix', prefix, '--prefer-offline', '--no-audit', await source()], { cwd: prefix });
  const command = join(prefix, 'node_modules/.bin/ai-haikaru');
  // Below the full tier Python runs on Pyodide, which the tour does not reach.
  const settings = { WA_ENABLED: 'false', BOT_LANGUAGE: 'en', SANDBOX_MAX_TIER: 'partial' };
  const env = { ...settings, PATH: process.env.PATH, PORT: String(await freePort()) };
  const printed = async (option) => (await run(command, [option], { cwd: tempDir(), env })).stdout;
  expect(await printed('--help')).toContain('Starts the bot');
  expect((await printed('--version')).trim()).toBe(
    JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version,
  );
  const { code, stdout } = await printed('doctor').catch((failure) => failure);
  expect(stdout).toContain('[OK] Python runs in the sandbox (Pyodide');
  expect(stdout.match(/\[FAILED\].*/g)).toEqual([expect.stringContaining('No AI is set up')]);
  expect(code).toBe(1);
  await tour(inEmptyFolder(command));
});

test('a node_modules that is a symlink serves the confined programs too', async () => {
  const folder = tempDir();
  await run('tar', ['-xzf', await packProject(), '-C', folder]);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'package/node_modules'));
  await tour(inEmptyFolder(join(folder, 'package/scripts/cli.js')));
});
