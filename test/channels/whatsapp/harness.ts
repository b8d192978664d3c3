import { onTestFinished, vi } from 'vitest';
import { Database } from '../../../src/base/store/database.ts';
import { MIGRATIONS } from '../../../src/base/store/migrations/index.ts';
import { createWhatsApp } from '../../../src/channels/whatsapp/channel.ts';
import { capturedLog, tempDir, testSettings } from '../../support/basics.ts';
import { startWhatsAppServer } from '../../support/whatsapp/server.ts';

export const until = (check) => vi.waitUntil(check, { timeout: 30_000, interval: 10 });

export async function startServer() {
  const wa = await startWhatsAppServer();
  wa.trustInProcess();
  onTestFinished(() => wa.close());
  return wa;
}

/** The real channel, started against the loopback server. */
export function startChannel(wa, { auth = tempDir(), env = {}, ...options } = {}) {
  const settings = testSettings({ ...wa.env, LOG_LEVEL: 'debug', ...env });
  const { log, lines } = capturedLog(settings);
  const offers = [];
  const received = [];
  const listener = {
    receive: vi.fn((message) => received.push(message)),
    online: vi.fn(),
    ignored: vi.fn(),
    albumAnnounced: vi.fn(),
    voted: vi.fn(),
    linked: vi.fn(),
    named: vi.fn(),
    joined: vi.fn(),
    left: vi.fn(),
    added: vi.fn(),
  };
  const onPairing = (offer) => offers.push(offer);
  const db = new Database(':memory:', MIGRATIONS);
  const channel = createWhatsApp({ db, settings, home: { auth }, log, listener, onPairing, ...options });
  onTestFinished(() => channel.close());
  channel.start();
  const hear = ({ id }) => until(() => received.find((message) => message.id === id));
  return { channel, auth, lines, offers, received, listener, hear };
}

export async function linkedChannel(options) {
  const wa = await startServer();
  const bot = startChannel(wa, options);
  await wa.scan(await until(() => bot.offers[0]?.qr));
  await until(() => bot.channel.isOnline);
  return { wa, ...bot };
}
