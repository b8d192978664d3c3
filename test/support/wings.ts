// An imitation of Wings, the daemon that installs and runs a panel's servers, without Docker.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify, stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { freePort, tempDir } from './basics.ts';
import { AFTERNOON_ZONE } from './clock.ts';

export const run = promisify(execFile);
export const ROOT = join(import.meta.dirname, '../..');
export const egg = JSON.parse(readFileSync(join(ROOT, 'egg-ai-haikaru.json'), 'utf8'));
export const DONE = JSON.parse(egg.config.startup).done;

/** The pseudo-terminal comes from util-linux's `script`. Pass this to `requireProgram`. */
export const hasTerminal = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');

const PANEL_USER = process.getuid?.() === 0 ? { uid: 988, gid: 988 } : undefined;
const BLANK_VARIABLES = Object.fromEntries(egg.variables.map((variable) => [variable.env_variable, '']));

/** Like the Debian images' entrypoint, it prints the startup line and evaluates it without `exec`. */
const ENTRYPOINT = `echo "pid $$"
line=$(echo -e $STARTUP | sed -e 's/{{/\${/g' -e 's/}}/}/g')
echo ":/home/container$ $line"
eval $line`;

/** Packs the project with the dist/ that the test run built, and gives the archive's path. */
export async function packProject(destination = tempDir()) {
  await run('npm', ['pack', '--ignore-scripts', '--pack-destination', destination], { cwd: ROOT });
  return join(
    destination,
    readdirSync(destination).find((name) => name.endsWith('.tgz')),
  );
}

/** Runs the egg's install script. Like Wings, it does not mind a failure. A given `server` is reinstalled. */
export async function installEgg({ server = tempDir(), env = {} } = {}) {
  const { script, entrypoint } = egg.scripts.installation;
  const file = join(tempDir(), 'install.sh');
  writeFileSync(file, script);
  const cache = process.env.npm_config_cache ?? (await run('npm', ['config', 'get', 'cache'])).stdout.trim();
  const { code, stdout, stderr } = await run(entrypoint, [file], {
    cwd: dirname(file),
    // This machine's environment and npm cache stand in for the install container's network.
    env: { ...process.env, npm_config_cache: cache, ...BLANK_VARIABLES, SERVER_DIR: server, ...env },
  }).catch((failure) => failure);
  return { server, exitCode: code ?? 0, output: stdout + stderr };
}

/**
 * Runs the egg's startup line in `server`, and kills it when the test ends. WhatsApp is off unless `env` sets
 * WA_SOCKET_URL. `port` is the server's main allocation.
 */
export async function startServer(server, { env = {}, node = process.execPath } = {}) {
  if (PANEL_USER) await run('chown', ['-R', `${PANEL_USER.uid}:${PANEL_USER.gid}`, server]);
  const port = Number(env.SERVER_PORT ?? (await freePort()));
  const terminal = spawn('script', ['--quiet', '--return', '--command', 'exec bash -c "$ENTRYPOINT"', '/dev/null'], {
    ...PANEL_USER,
    cwd: server,
    env: {
      PATH: [dirname(node), '/usr/local/bin', '/usr/bin', '/bin'].join(delimiter),
      HOME: server,
      TERM: 'xterm',
      TZ: 'UTC',
      ENTRYPOINT,
      STARTUP: egg.startup,
      SERVER_MEMORY: '1024',
      SERVER_IP: '127.0.0.1',
      SERVER_PORT: String(port),
      P_SERVER_UUID: randomUUID(),
      P_SERVER_LOCATION: 'test',
      P_SERVER_ALLOCATION_LIMIT: '1',
      ...BLANK_VARIABLES,
      // There is no container around this server, so it stays on loopback.
      HOST: '127.0.0.1',
      BOT_TIMEZONE: AFTERNOON_ZONE,
      WA_ENABLED: env.WA_SOCKET_URL ? '' : 'false',
      ...env,
    },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(terminal, 'close').then(([code]) => code);
  const output = watchLines(terminal.stdout);
  const pid = Number((await output.waitFor(/^pid \d+$/)).slice('pid '.length));
  // As `tini -g` does, to the whole process group.
  const signal = (name) => process.kill(-pid, name);

  onTestFinished(async () => {
    try {
      signal('SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
    await exited;
  });
  return { ...output, port, pid, exited, signal, type: (line) => terminal.stdin.write(`${line}\n`) };
}

function watchLines(stream) {
  const lines = [];
  let closed = false;
  createInterface({ input: stream, crlfDelay: Number.POSITIVE_INFINITY })
    .on('line', (line) => lines.push(stripVTControlCharacters(line)))
    .on('close', () => {
      closed = true;
    });

  /** Gives the first line, from index `from` on, that holds the text or matches. The terminal echoes typed lines. */
  async function waitFor(wanted, { from = 0, timeout = 45_000 } = {}) {
    const matches = (line) => (typeof wanted === 'string' ? line.includes(wanted) : wanted.test(line));
    const deadline = Date.now() + timeout;
    for (;;) {
      const found = lines.slice(from).find(matches);
      if (found !== undefined) return found;
      if (closed || Date.now() > deadline) throw new Error(`The console never showed ${wanted}:\n${lines.join('\n')}`);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
  return { lines, waitFor };
}
