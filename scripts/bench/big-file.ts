// Eight members reply /read to one 30 MB file, while two programs run.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Group, Person, WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import { launchBot, linkBot, SETTLED } from './linked-bot.ts';
import { withWhatsApp } from './loopback.ts';
import { type Comparison, inTempDir, withinLimit } from './measure.ts';

const READERS = 8;
const FILE_BYTES = 30 * 1024 * 1024;
const SAMPLE_MS = 20;
const ANSWER_MS = 180_000;
const ROW = 'Siti Rahayu;Kelas 12 IPA 3;87,5;lulus\n';
const PROGRAM = 'const held = Buffer.alloc(40e6, 1);\nsetTimeout(() => console.log("held", held.length), 20_000);';

export function benchBigFile(): Promise<Comparison[]> {
  return withWhatsApp((wa) =>
    inTempDir(async (home) => {
      await linkBot(wa, home);
      const bot = await launchBot(wa, home, { WA_CHAT_GAP_MS: '0', WA_SENDS_PER_MINUTE: '0' });
      const samples: ReturnType<typeof bot.memory>[] = [];
      const sampling = setInterval(() => samples.push(bot.memory()), SAMPLE_MS);
      try {
        await Promise.all([wa.waitUntilOnline(2), bot.waitFor(SETTLED)]);
        const programmers = ['Ani', 'Budi'].map((name) => wa.addPerson({ name }));
        const group = wa.addGroup({ subject: 'Koding', members: programmers });
        for (const person of programmers) {
          for (const command of ['/ws new tugas', `/ws write main.js\n${PROGRAM}`]) {
            await wa.say(person, group, command);
            await wa.nextSent(({ text }) => Boolean(text), ANSWER_MS);
          }
        }
        samples.length = 0;
        for (const person of programmers) await wa.say(person, group, '/ws run main.js');
        await readBigFile(wa);
        await answers(wa, group, programmers, 'held 40000000');
      } finally {
        clearInterval(sampling);
        await bot.stop();
      }
      const peak = (of: 'own' | 'all'): number => samples.reduce((most, sample) => Math.max(most, sample[of]), 0);
      console.log(`The bot alone peaked at ${peak('own').toFixed(0)} MiB`);
      return [
        withinLimit('Big file, peak memory of all processes', 'MiB', peak('all'), 400),
        withinLimit('Big file, downloaded', 'times', wa.media.downloads.length, 1),
        withinLimit('Big file, stored', 'times', readdirSync(join(home, 'data/media')).length, 1),
      ];
    }),
  );
}

/** The load alone, in a group of its own. Resolves when every reader has the file's text. */
export async function readBigFile(wa: WhatsAppServer): Promise<void> {
  const sender = wa.addPerson({ name: 'Guru' });
  const readers = Array.from({ length: READERS }, (_, index) => wa.addPerson({ name: `Pembaca ${'ABCDEFGH'[index]}` }));
  const group = wa.addGroup({ subject: 'Nilai', members: [sender, ...readers] });
  const file = await wa.media.document(Buffer.alloc(FILE_BYTES, ROW), { fileName: 'nilai.csv' });
  const quote = await wa.say(sender, group, file);
  for (const reader of readers) await wa.say(reader, group, '/read', { quote });
  await answers(wa, group, readers, ROW);
}

async function answers(wa: WhatsAppServer, group: Group, askers: readonly Person[], expected: string): Promise<void> {
  const deadline = Date.now() + ANSWER_MS;
  const texts = (): string[] => wa.sent.flatMap(({ chat, text }) => (chat === group.jid && text ? text : []));
  while (texts().filter((text) => text.includes(expected)).length < askers.length) {
    if (Date.now() > deadline) throw new Error(`Not everyone was answered:\n${texts().join('\n')}`);
    await sleep(100);
  }
}
