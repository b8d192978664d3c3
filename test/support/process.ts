import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { freePort, tempDir } from './basics.ts';
import { AFTERNOON_ZONE } from './clock.ts';

const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

/** The compiled bot as a process of its own, with a console to type into. WhatsApp is off unless `env` says otherwise. */
export async function spawnBot(env = {}, { dir = tempDir(), node = process.execPath, main = MAIN } = {}) {
  const port = env.PORT ?? String(await freePort());
  const child = spawn(node, [main], {
    cwd: dir,
    env: { PATH: process.env.PATH, WA_ENABLED: 'false', BOT_TIMEZONE: AFTERNOON_ZONE, PORT: port, ...env },
  });
  const exited = once(child, 'close').then(([code, signal]) => code ?? signal);
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
    });
  }
  /** Resolves with all that was printed after `from`, once it holds `expected`. */
  const waitFor = (expected, from = 0) =>
    vi.waitFor(
      () => {
        const text = output.slice(from);
        if (typeof expected === 'string' ? text.includes(expected) : expected.test(text)) return text;
        throw new Error(`Never printed ${expected}:\n${output}`);
      },
      { timeout: 30_000, interval: 20 },
    );
  return {
    child,
    dir,
    url: `http://127.0.0.1:${port}`,
    exited,
    waitFor,
    output: () => output,
    ready: () => waitFor('AI-Haikaru ready'),
    /** Types a line and waits for an answer that holds `expected`. */
    ask(line, expected) {
      const from = output.length;
      child.stdin.write(`${line}\n`);
      return waitFor(expected, from);
    },
  };
}
