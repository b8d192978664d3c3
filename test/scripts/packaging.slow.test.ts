// The real bot, installed in each of the ways that people install it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, requireProgram, tempDir } from '../support/basics.ts';
import { DONE, hasTerminal, installEgg, packProject, ROOT, run, startServer } from '../support/wings.ts';

const OTHER_NODES = process.env.TEST_NODES?.split(':') ?? [];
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

  for (const node of [process.execPath, ...OTHER_NODES]) {
    const bot = await startServer(server, { node });
    await bot.waitFor(DONE);
    bot.signal('SIGTERM');
    expect(await bot.exited, node).toBe(0);
  }
  requireProgram(context, OTHER_NODES.length > 0, 'another Node (TEST_NODES)');
});

test('the egg builds the ref of a git URL, and keeps neither .git nor the build tools', async (context) => {
  requireProgram(context, hasTerminal, "util-linux's script");
  const repository = await freshClone();
  await git(repository, 'branch', 'stable');
  await git(repository, 'rm', '--quiet', 'package.json');
  await git(repository, 'commit', '--quiet', '-m', 'Break the default branch');

  const mistyped = await installEgg({ env: { APP_SOURCE: `file://${repository}#stabel` } });
  expect(mistyped.output).toContain('is not in that repository');

  const { server, output } = await installEgg({ env: { APP_SOURCE: `git+file://${repository}#stable` } });
  expect(output).toContain('AI-Haikaru is installed');
  expect(readdirSync(join(server, 'app'))).not.toContain('.git');
  expect(readdirSync(join(server, 'app/node_modules'))).not.toContain('typescript');
  const bot = await startServer(server);
  await bot.waitFor(DONE);
  bot.type('stop');
  expect(await bot.exited).toBe(0);
});

test('`npm start` alone runs a fresh clone, and builds again only after an edit', async () => {
  const clone = await freshClone();
  const start = () => runUntilReady('npm', ['start'], clone);
  expect(await start()).toContain('tsc');
  expect(await start()).not.toContain('tsc');
  appendFileSync(join(clone, 'src/log.ts'), "console.log('an edit');\n");
  expect(await start()).toContain('an edit');
});

test.for([
  ['an archive', packProject],
  ['a git URL', async () => `git+file://${await freshClone()}`],
])('the ai-haikaru command, installed from %s, runs in an empty folder', async ([, source]) => {
  const [prefix, home] = [tempDir(), tempDir()];
  await run('npm', ['install', '--prefix', prefix, '--prefer-offline', '--no-audit', await source()], { cwd: prefix });
  await runUntilReady(join(prefix, 'node_modules/.bin/ai-haikaru'), [], home);
  expect(existsSync(join(home, 'data/haikaru.db'))).toBe(true);
});
