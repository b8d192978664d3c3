import {
  type AuthenticationState,
  initAuthCreds,
  makeWASocket,
  type SocketConfig,
  type WASocket,
} from '@whiskeysockets/baileys';
import type { WhatsAppServer } from './server.ts';
import { memoryKeyStore, silentLogger } from './signal.ts';

export const memoryAuth = (): AuthenticationState => ({ creds: initAuthCreds(), keys: memoryKeyStore() });

/** A Baileys socket with nothing of the product's around it. */
export function bareSocket(wa: WhatsAppServer, auth: AuthenticationState, config?: Partial<SocketConfig>): WASocket {
  return makeWASocket({
    auth,
    logger: silentLogger,
    waWebSocketUrl: wa.env.WA_SOCKET_URL,
    syncFullHistory: false,
    markOnlineOnConnect: false,
    ...config,
  });
}

export function nextQr(socket: WASocket): Promise<string> {
  return new Promise((resolve) => socket.ev.on('connection.update', ({ qr }) => qr && resolve(qr)));
}

/** Resolves with the disconnect code. */
export function closed(socket: WASocket): Promise<number | undefined> {
  return new Promise((resolve) =>
    socket.ev.on('connection.update', ({ connection, lastDisconnect }) => {
      const error = lastDisconnect?.error;
      if (connection === 'close') resolve(error && 'output' in error ? error.output.statusCode : undefined);
    }),
  );
}

/** Pairs `auth` by QR, so that the next socket with it logs in. */
export async function pairAuth(wa: WhatsAppServer, auth = memoryAuth()): Promise<AuthenticationState> {
  const socket = bareSocket(wa, auth);
  await Promise.all([closed(socket), nextQr(socket).then(wa.scan)]);
  return auth;
}
