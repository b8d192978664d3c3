// Sudden loads that follow the soak's rounds. Each asks whether one crowd keeps someone else waiting.
import { Agent, get } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { phonePhoto } from '../../test/support/pictures.ts';
import type { Group, Person, Sent, WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import { type Comparison, percentile, timed, withinLimit } from './measure.ts';
import { SAW_PHOTO } from './soak-crowd.ts';

const WAIT_MS = 60_000;
const REMINDERS = 100;
const LATE_AFTER_MS = 2 * 60_000;
const PHONES = { count: 300, withinMs: 4_000, connections: 6 };
const PICTURES = { count: 12, bytes: 50_000 };

/** Someone with a group of their own. */
class Member {
  readonly #person: Person;
  readonly #group: Group;

  constructor(private readonly wa: WhatsAppServer) {
    this.#person = wa.addPerson({ name: 'Tamu' });
    this.#group = wa.addGroup({ subject: 'Tamu', members: [this.#person] });
  }

  /** The answer, which must be the expected one. */
  async ask(content: Parameters<WhatsAppServer['say']>[2], expected = /./): Promise<string> {
    await this.wa.say(this.#person, this.#group, content, { mentionBot: typeof content !== 'string' });
    const { text } = await this.wa.nextSent((sent) => sent.text && sent.chat === this.#group.jid, WAIT_MS);
    if (!expected.test(text)) throw new Error(`Expected ${expected}, but the bot said: ${text}`);
    return text;
  }
}

function noneOf(measure: string, unit: string, ours: number, all: number): Comparison {
  return { measure, unit, ours, baseline: all, target: { atMost: 0 } };
}

export async function photoBesideProgram(wa: WhatsAppServer): Promise<Comparison[]> {
  const [programmer, photographer] = [new Member(wa), new Member(wa)];
  await programmer.ask('/ws new tidur');
  await programmer.ask('/ws write main.js\nsetTimeout(() => console.log("awake"), 20_000);');
  const photoTurn = async (index: number): Promise<number> => {
    // Each is of another size, so that none has been prepared before.
    const photo = await wa.media.image(await phonePhoto(4000, 3000 + index), { caption: 'ini apa?' });
    return timed(() => photographer.ask(photo, new RegExp(SAW_PHOTO)));
  };
  const idle = percentile([await photoTurn(0), await photoTurn(1), await photoTurn(2)], 0.5);
  const [beside] = await Promise.all([
    sleep(3_000).then(() => photoTurn(3)),
    programmer.ask('/ws run main.js', /awake/),
  ]);
  return [withinLimit('Soak, photo turn beside a sleeping program, over its idle time', 'ms', beside - idle, 2_000)];
}

export async function phonesOnPage(wa: WhatsAppServer, port: number): Promise<Comparison[]> {
  const pictures = Array.from({ length: PICTURES.count }, (_, index) => `${index}.jpg`);
  const author = new Member(wa);
  await author.ask('/ws new galeri');
  await author.ask(`/ws write index.html\n${pictures.map((name) => `<img src="${name}">`).join('\n')}`);
  const write = `require('fs').writeFileSync(name, require('crypto').randomBytes(${PICTURES.bytes}))`;
  await author.ask(
    `/ws write draw.cjs\nfor (const name of ${JSON.stringify(pictures)}) ${write};\nconsole.log('drawn');`,
  );
  await author.ask('/ws run draw.cjs', /drawn/);
  const link = /\/site\/[\w-]+\//;
  const page = `http://127.0.0.1:${port}${link.exec(await author.ask('/ws publish', link))?.[0]}`;

  // Like a browser, each keeps its connections open when it is done.
  const phones = Array.from(
    { length: PHONES.count },
    () => new Agent({ keepAlive: true, maxSockets: PHONES.connections }),
  );
  const visits = phones.map(async (phone, index) => {
    await sleep((index * PHONES.withinMs) / PHONES.count);
    return [await loads(phone, page), ...(await Promise.all(pictures.map((name) => loads(phone, page + name))))];
  });
  const results = (await Promise.all(visits)).flat();
  for (const phone of phones) phone.destroy();
  return [noneOf('Soak, lost by 300 phones', 'requests', results.filter((loaded) => !loaded).length, results.length)];
}

/** As browsers do, it asks again when a connection that it had kept turns out to be closed. */
function loads(agent: Agent, url: string): Promise<boolean> {
  return new Promise((resolve) => {
    const request = get(url, { agent, signal: AbortSignal.timeout(WAIT_MS) }, (response) => {
      response.resume().on('close', () => resolve(response.complete && response.statusCode === 200));
    });
    request.on('error', ({ code }: NodeJS.ErrnoException) =>
      resolve(request.reusedSocket && code === 'ECONNRESET' && loads(agent, url)),
    );
  });
}

/** One in each of many groups, while sending is not paced. */
export async function setReminders(wa: WhatsAppServer): Promise<void> {
  for (let index = 0; index < REMINDERS; index++) await new Member(wa).ask('/remind in 9 hours piket', /set/);
}

/** For a bot that has just started with the default pace, and so knows nothing of its groups yet. */
export async function pingAmongReminders(wa: WhatsAppServer, home: string): Promise<Comparison[]> {
  const [asker, queries, dueAt] = [new Member(wa), wa.metadataQueries, Date.now()];
  const db = new DatabaseSync(join(home, 'data/haikaru.db'), { timeout: 5000 });
  db.prepare('UPDATE reminders SET due_at = ?').run(dueAt);
  db.close();
  const arrived = (): Sent[] => wa.sent.filter(({ text }) => text.startsWith('⏰ Reminder from'));

  await wa.until(() => arrived().length > 12, 'the first reminders', WAIT_MS);
  const ping = await timed(() => asker.ask('/ping', /Pong/));
  while (arrived().length < REMINDERS && Date.now() < dueAt + 2 * LATE_AFTER_MS) await sleep(1000);
  const missing = REMINDERS - new Set(arrived().map(({ chat }) => chat)).size;
  // A second for the way from the bot to here.
  const silentlyLate = arrived().filter(({ at, text }) => at > dueAt + LATE_AFTER_MS + 1000 && !text.includes('late'));
  return [
    withinLimit('Soak, /ping among 100 due reminders', 'ms', ping, 2_000),
    withinLimit('Soak, asked about single groups meanwhile', 'queries', wa.metadataQueries - queries, 5),
    noneOf('Soak, missing, or late without saying so', 'reminders', missing + silentlyLate.length, REMINDERS),
  ];
}
