import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { parseSettings } from '../../src/config/load.ts';
import { createLog } from '../../src/log.ts';

/** A folder that is removed when the test ends. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'haikaru-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Settings as the bot would read them, in English and with WhatsApp off unless `values` says otherwise. */
export function testSettings(values = {}) {
  return parseSettings({ WA_ENABLED: 'false', BOT_LANGUAGE: 'en', ...values });
}

/** The real log, writing into `lines`. */
export function capturedLog(settings = testSettings()) {
  const lines = [];
  return { lines, log: createLog(settings, (line) => lines.push(line)) };
}

/** A test that lacks its program is skipped with the reason, but fails in CI. */
export function requireProgram(context, found, name) {
  if (found) return;
  if (process.env.CI) throw new Error(`${name} is required in CI`);
  context.skip(`${name} is not installed`);
}
