import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src/base/installation.ts';
import type { WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import { Child, type Environment } from './child.ts';
import { freePort } from './loopback.ts';

export const READY = /AI-Haikaru ready/;
/** The line that follows the sandbox's self-test. */
export const SETTLED = /Sandbox:/;

/** Starts the bot as the egg does, on the smallest server. */
export async function launchBot(wa: WhatsAppServer, home: string, env: Environment = {}): Promise<Child> {
  const PORT = String(await freePort());
  const base = { ...wa.env, PORT, SERVER_MEMORY: '512', BOT_LANGUAGE: 'en', WHO_MAY_USE: 'everyone' };
  return new Child(['sh', join(PACKAGE_ROOT, 'scripts/start.sh')], home, { ...base, ...env });
}

/** Leaves a working login in `home`. */
export async function linkBot(wa: WhatsAppServer, home: string): Promise<void> {
  const bot = await launchBot(wa, home, { WA_PAIRING_NUMBER: wa.bot.phone });
  try {
    const [, ...halves] = await bot.waitFor(/code: (\w{4})-?(\w{4})/);
    await wa.typeCode(halves.join(''));
    await wa.waitUntilOnline();
    await bot.waitFor(SETTLED);
  } finally {
    await bot.stop();
  }
}
