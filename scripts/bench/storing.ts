// Group messages that are not for the bot: stored by it, and discarded by a bare Baileys socket.

import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src/base/installation.ts';
import type { WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import { Child } from './child.ts';
import { launchBot, linkBot, SETTLED } from './linked-bot.ts';
import { withWhatsApp } from './loopback.ts';
import { alternate, type Comparison, inTempDir, timed } from './measure.ts';
import { storedTexts } from './stored.ts';

const ROUNDS = 7;
const MESSAGES = 500;
const GROUPS = 5;
const PEOPLE = 8;

export function benchStoring(): Promise<Comparison[]> {
  return withWhatsApp((ours) => withWhatsApp((theirs) => inTempDir((home) => compare(ours, theirs, home))));
}

async function compare(ours: WhatsAppServer, theirs: WhatsAppServer, home: string): Promise<Comparison[]> {
  await linkBot(ours, home);
  const bot = await launchBot(ours, home);
  const script = join(import.meta.dirname, 'bare-socket.ts');
  const bare = new Child([process.execPath, '--import', 'tsx', script], PACKAGE_ROOT, theirs.env);
  try {
    await theirs.scan((await bare.waitFor(/qr (\S+)\n/))[1] ?? '');
    await Promise.all([theirs.waitUntilOnline(), ours.waitUntilOnline(2), bot.waitFor(SETTLED)]);
    const rounds = [burst(ours, bot), burst(theirs, bare)] as const;
    // The first messages set up Signal's sessions.
    await alternate(1, ...rounds);
    const rates = await alternate(ROUNDS, ...rounds);
    const stored = storedTexts(home).length;
    if (stored !== (ROUNDS + 1) * MESSAGES) throw new Error(`The bot stored ${stored} messages.`);
    return [{ measure: 'Storing group messages', unit: 'messages/s', ...rates, target: { atLeast: 0.8 } }];
  } finally {
    await Promise.all([bot.stop(), bare.stop()]);
  }
}

/** The client is paused while the server encrypts, or the server's speed would be measured. */
function burst(wa: WhatsAppServer, client: Child): () => Promise<number> {
  const members = Array.from({ length: PEOPLE }, (_, index) => wa.addPerson({ name: `Teman ${index}` }));
  const groups = Array.from({ length: GROUPS }, (_, index) => wa.addGroup({ subject: `Kelas ${index}`, members }));
  const speakers = groups.flatMap((group) => members.map((person) => ({ group, person })));
  return async () => {
    client.signal('SIGSTOP');
    try {
      for (let sent = 0; sent < MESSAGES; ) {
        for (const { person, group } of speakers.slice(0, MESSAGES - sent)) {
          await wa.say(person, group, `besok kita rapat soal tugas ${sent++} di kantin ya`);
        }
      }
    } finally {
      client.signal('SIGCONT');
    }
    return (MESSAGES * 1000) / (await timed(() => wa.waitUntilDelivered(120_000)));
  };
}
