import { makeWASocket } from '@whiskeysockets/baileys';
import { onTestFinished } from 'vitest';
import { baileysLogger } from '../../../src/channels/whatsapp/patches/quiet.ts';
import { capturedLog, testSettings } from '../../support/basics.ts';

/** One Baileys socket to the loopback server, with none of the channel around it. */
export function bareSocket(wa, auth) {
  const { log, lines } = capturedLog(testSettings());
  const socket = makeWASocket({
    auth,
    waWebSocketUrl: wa.env.WA_SOCKET_URL,
    logger: baileysLogger(log),
    shouldSyncHistoryMessage: () => false,
  });
  onTestFinished(() => socket.end(undefined));
  const updates = [];
  const heard = [];
  socket.ev.on('connection.update', (update) => updates.push(update));
  socket.ev.on('messages.upsert', ({ messages }) => heard.push(...messages));
  return { socket, updates, heard, log, lines };
}
