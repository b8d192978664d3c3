import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { TOPICS } from '../../src/app/settings.ts';
import { parseSettings } from '../../src/base/config/load.ts';
import { createLog } from '../../src/base/log.ts';

/** A folder that is removed when the test ends. */
export function tempDir() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'haikaru-')));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** Below 32768, where the kernel gives no port to `listen(0)` or to an outgoing connection. */
let nextPort = 20_000;

/**
 * A TCP port that no other test can get, however late it is used. The UDP port of the same number is the claim on it,
 * which other processes see and which ends with this one.
 */
export async function freePort() {
  for (;;) {
    const port = nextPort++;
    const claim = createSocket('udp4').bind(port, '127.0.0.1').unref();
    try {
      await once(claim, 'listening');
      const server = createServer().listen(port, '127.0.0.1');
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      claim.close();
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
}

/** Settings as the bot would read them, in English and with WhatsApp off unless `values` says otherwise. */
export function testSettings(values = {}) {
  return parseSettings(TOPICS, { WA_ENABLED: 'false', BOT_LANGUAGE: 'en', ...values });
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
