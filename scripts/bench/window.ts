// How long a message is acknowledged but not stored, with the hand-over and on a bare Baileys socket.

import { join } from 'node:path';
import type { AuthenticationState, SocketConfig, WASocket } from '@whiskeysockets/baileys';
import { TOPICS } from '../../src/app/settings.ts';
import { parseSettings } from '../../src/base/config/load.ts';
import { createLog } from '../../src/base/log.ts';
import { Database } from '../../src/base/store/database.ts';
import { FullDisk } from '../../src/base/store/full-disk.ts';
import { HandOver, wireOf } from '../../src/channels/whatsapp/patches/hand-over.ts';
import { whatsappPhrases } from '../../src/channels/whatsapp/phrases.ts';
import { bareSocket, pairAuth } from '../../test/support/whatsapp/client.ts';
import { startWhatsAppServer } from '../../test/support/whatsapp/server.ts';
import { silentLogger } from '../../test/support/whatsapp/signal.ts';
import { type Comparison, inTempDir, percentile } from './measure.ts';

const MESSAGES = 100;

type Arrival = 'live' | 'backlog';

export async function benchWindow(): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  for (const arrival of ['live', 'backlog'] as const) {
    const ours = await inTempDir((dir) => windows(dir, arrival, true));
    const bare = await inTempDir((dir) => windows(dir, arrival, false));
    for (const [name, share] of Object.entries({ median: 0.5, longest: 1 })) {
      comparisons.push({
        measure: `Acknowledged but not stored, ${arrival}, ${name}`,
        unit: 'ms',
        ours: percentile(ours, share),
        baseline: percentile(bare, share),
        target: { atMost: 0 },
      });
    }
  }
  return comparisons;
}

/** For each message, the time from its receipt reaching the WebSocket until its row is written, or 0 if that came first. */
async function windows(dir: string, arrival: Arrival, withHandOver: boolean): Promise<number[]> {
  const wa = await startWhatsAppServer();
  const ani = wa.addPerson({ name: 'Ani' });
  const group = wa.addGroup({ subject: 'Kelas', members: [ani] });
  const auth = await pairAuth(wa);
  // As after its first history sync, for which Baileys would otherwise buffer everything for 20 s at each login.
  auth.creds.accountSyncCounter = 1;
  const db = new Database(join(dir, 'inbox.db'), ['CREATE TABLE messages (id TEXT, json TEXT)']);
  const log = createLog(parseSettings(TOPICS, {}), console.error);
  const handOver = new HandOver(log, new FullDisk(log));
  const storedAt = new Map<string, number>();
  const receipts = watchReceipts();

  async function connect(): Promise<WASocket> {
    const open = (state: AuthenticationState): WASocket =>
      receipts.time(bareSocket(wa, state, { logger: receipts.logger }));
    const socket = withHandOver ? handOver.open(auth, open) : open(auth);
    receipts.label(socket);
    socket.ev.on('messages.upsert', ({ messages }) => {
      for (const message of messages) {
        handOver.write(whatsappPhrases.messageLost, () => {
          db.run('INSERT INTO messages VALUES (?, ?)', `${message.key.id}`, JSON.stringify(message));
          storedAt.set(`${message.key.id}`, performance.now());
        });
      }
    });
    await wa.waitUntilOnline(wa.logins + 1);
    return socket;
  }

  let socket = await connect();
  if (arrival === 'backlog') await socket.end(undefined);
  const ids: string[] = [];
  while (ids.length < MESSAGES) {
    ids.push((await wa.say(ani, group, 'halo')).id);
    if (arrival === 'live') await wa.waitUntilDelivered();
  }
  if (arrival === 'backlog') socket = await connect();
  await wa.waitUntilDelivered(60_000);
  while (!ids.every((id) => storedAt.has(id))) await new Promise((resolve) => setTimeout(resolve, 50));
  await socket.end(undefined);
  await wa.close();
  db.close();
  return ids.map((id) => Math.max(0, Number(storedAt.get(id)) - Number(receipts.sentAt.get(id))));
}

interface Receipts {
  readonly logger: SocketConfig['logger'];
  readonly sentAt: Map<string, number>;
  /** Notes which frames are receipts, as Baileys hands them over. */
  label(socket: WASocket): WASocket;
  /** Notes when they reach the WebSocket. */
  time(socket: WASocket): WASocket;
}

/** Frames are encrypted, but Baileys traces each stanza just before it makes a frame of it. */
function watchReceipts(): Receipts {
  const sentAt = new Map<string, number>();
  const receiptIn = new Map<unknown, string>();
  let traced = '';
  const logger = {
    ...silentLogger,
    level: 'trace',
    child: () => logger,
    trace(entry: unknown): void {
      const { msg, xml } = entry as { msg?: string; xml?: string };
      if (msg === 'xml send') traced = xml?.match(/^<receipt [^>]*?\bid='(\w+)'/)?.[1] ?? '';
    },
  };
  return {
    logger,
    sentAt,
    label: (socket) => tap(socket, (frame) => receiptIn.set(frame, traced)),
    time: (socket) => tap(socket, (frame) => sentAt.set(receiptIn.get(frame) ?? '', performance.now())),
  };
}

function tap(socket: WASocket, see: (frame: unknown) => void): WASocket {
  const wire = wireOf(socket);
  const send = wire.send.bind(wire);
  wire.send = (frame, written) => {
    see(frame);
    send(frame, written);
  };
  return socket;
}
