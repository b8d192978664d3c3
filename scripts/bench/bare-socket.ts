// A Baileys socket that decrypts messages and discards them.
import { makeWASocket, type WASocket } from '@whiskeysockets/baileys';
import { closed, memoryAuth, nextQr } from '../../test/support/whatsapp/client.ts';
import { quietLibsignal } from '../../test/support/whatsapp/quiet.ts';
import { silentLogger } from '../../test/support/whatsapp/signal.ts';

quietLibsignal();
const auth = memoryAuth();
const connect = (): WASocket =>
  makeWASocket({ auth, logger: silentLogger, waWebSocketUrl: process.env.WA_SOCKET_URL, syncFullHistory: false });

const pairing = connect();
console.log(`qr ${await nextQr(pairing)}`);
await closed(pairing);
// As after its first history sync, for which Baileys would otherwise buffer everything for 20 s at each login.
auth.creds.accountSyncCounter = 1;
connect();
