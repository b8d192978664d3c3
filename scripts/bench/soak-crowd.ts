// The soak's people: what they say, and whether each message was kept and each request answered, exactly once.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Group, Person, WhatsAppServer } from '../../test/support/whatsapp/server.ts';
import type { Answer } from './loopback.ts';

const GROUPS = 100;
const MEMBERS = 5;
const PER_ROUND = { messages: 1000, turns: 40, runs: 4 };
/** They take turns, since the loop guard takes one person who asks every half minute, 40 times, for another bot. */
const PROGRAMMERS = 3 * PER_ROUND.runs;
const JOB = /job-\d+/g;
/** Each holds 40 MB for half a second, and prints its argument. */
const PROGRAMS = {
  'main.js': 'const held = Buffer.alloc(40e6, 1);\nsetTimeout(() => console.log(process.argv[2], held.length), 500);',
  'main.py': 'import sys, time\nheld = b"x" * 40_000_000\ntime.sleep(0.5)\nprint(sys.argv[1], len(held))',
};

export const SAW_PHOTO = 'Fotonya kelihatan';

export const answerWithJob: Answer = (last, hasTools) => {
  if (!hasTools) return { content: 'Mereka membahas tugas dan rapat.' };
  return { content: last.includes('data:image/') ? SAW_PHOTO : `Siap, ${last.match(JOB)?.at(-1)} beres.` };
};

interface CliSlot {
  readonly person: Person;
  readonly group: Group;
}

export class Crowd {
  readonly #seats: CliSlot[] = [];
  readonly #texts: string[] = [];
  readonly #jobs: string[] = [];
  readonly #programmers: (CliSlot & { readonly file: string })[] = [];

  constructor(private readonly wa: WhatsAppServer) {
    for (let index = 0; index < GROUPS; index++) {
      const members = Array.from({ length: MEMBERS }, (_, slot) => wa.addPerson({ name: `Teman ${'ABCDE'[slot]}` }));
      const group = wa.addGroup({ subject: `Kelas ${index}`, members });
      this.#seats.push(...members.map((person) => ({ person, group })));
    }
  }

  get said(): number {
    return this.#texts.length;
  }

  async writePrograms(): Promise<void> {
    while (this.#programmers.length < PROGRAMMERS) {
      for (const [file, code] of Object.entries(PROGRAMS)) {
        const { person, group } = this.#seat(this.#programmers.length);
        for (const command of ['/ws new tugas', `/ws write ${file}\n${code}`]) {
          await this.wa.say(person, group, command);
          await this.wa.nextSent();
        }
        this.#programmers.push({ person, group, file });
      }
    }
  }

  /** One round of messages, spread evenly over `ms`. Its runs are asked for together, half-way. */
  async talk(ms: number): Promise<void> {
    const start = performance.now();
    const programmers = this.#programmers.splice(0, PER_ROUND.runs);
    this.#programmers.push(...programmers);
    for (let index = 0; index < PER_ROUND.messages; index++) {
      await sleep(Math.max(0, start + (index * ms) / PER_ROUND.messages - performance.now()));
      const programmer = programmers[index - 1 - PER_ROUND.messages / 2];
      const isTurn = index % (PER_ROUND.messages / PER_ROUND.turns) === 0;
      const { person, group } = programmer ?? this.#seat(isTurn ? this.#jobs.length : this.said);
      let text = `besok kita rapat soal tugas nomor ${this.said} di kantin ya`;
      if (programmer) text = `/ws run ${programmer.file} ${this.#newJob()}`;
      if (isTurn) text = `tolong kerjakan ${this.#newJob()}`;
      this.#texts.push(text);
      await this.wa.say(person, group, text, { mentionBot: isTurn });
    }
  }

  /** What is still missing after a minute counts as lost. */
  async waitForAnswers(): Promise<void> {
    await this.wa.waitUntilDelivered(120_000);
    for (let second = 0; second < 60 && this.#answers().length < this.#jobs.length; second++) await sleep(1000);
  }

  audit(stored: readonly string[]): { lost: string[]; repeated: string[] } {
    const times = new Map([...this.#texts, ...this.#jobs].map((expected) => [expected, 0]));
    for (const seen of [...stored.map((text) => text.replace(/^@\S+ /, '')), ...this.#answers()]) {
      const count = times.get(seen);
      if (count !== undefined) times.set(seen, count + 1);
    }
    const seen = (fits: (count: number) => boolean): string[] =>
      [...times].filter(([, count]) => fits(count)).map(([text]) => text);
    return { lost: seen((count) => count === 0), repeated: seen((count) => count > 1) };
  }

  /** Replies that answer no job, which may explain one that is missing. */
  otherReplies(): string[] {
    return [...new Set(this.wa.sent.flatMap(({ text }) => (text && !text.match(JOB) ? text : [])))];
  }

  /** A message that was sent again under the same id counts once, as on a phone. */
  #answers(): string[] {
    const texts = new Map(this.wa.sent.map(({ id, text }) => [id, text]));
    return [...texts.values()].flatMap((text) => text?.match(JOB)?.[0] ?? []);
  }

  #newJob(): string {
    const job = `job-${this.#jobs.length}`;
    this.#jobs.push(job);
    return job;
  }

  /** A step that shares no factor with the number of seats visits them all, and changes group every time. */
  #seat(turn: number): CliSlot {
    const slot = this.#seats[(turn * 7) % this.#seats.length];
    if (!slot) throw new Error('The crowd is empty.');
    return slot;
  }
}
