import { PhrasedError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { OutgoingFile } from '../../chat/channel.ts';
import type { Reminder } from '../../features/reminders/index.ts';
import type { Table } from '../../features/tables/index.ts';
import { evalPhrases } from './phrases.ts';

/** Something that members ask for, and the proof that it was done. */
export interface Job {
  readonly name: string;
  /** The most that it takes without a wasted step. Operators are quoted this, and a test holds the bot to it. */
  readonly tokens: number;
  /** Sets the scene, asks, and throws a `Miss` unless the outcome is right. */
  run(group: Group): Promise<void>;
}

export interface Answer {
  readonly text: string;
  readonly files: readonly OutgoingFile[];
}

/** A new group with a new bot in it. */
export interface Group {
  readonly timeZone: string;
  /** Ani asks the bot, or types a command. Several files are an album. */
  ask(text: string, ...files: OutgoingFile[]): Promise<Answer>;
  /** Another ordinary member does. */
  askAs(from: string, text: string, ...files: OutgoingFile[]): Promise<Answer>;
  /** A message that is not for the bot. */
  chat(from: string, text: string, sentAt?: number): Promise<void>;
  /** Chooses an option of the newest poll, by its number. */
  vote(from: string, option: number): void;
  /** The page behind the site link in an answer, or another file of that site, as a visitor gets it. */
  visit(answer: Answer, path?: string): Promise<string>;
  /** A stranger sends a form to that site. False if it is refused. */
  post(answer: Answer, path: string, fields: Record<string, string>): Promise<boolean>;
  reminders(): Reminder[];
  tables(): Promise<Table[]>;
}

/** The job was not done. */
export class Miss extends PhrasedError {}

export function demand(holds: unknown, otherwise: Phrase): asserts holds {
  if (!holds) throw new Miss(otherwise);
}

/** In any letter case. */
export function demandWords(place: keyof typeof evalPhrases.places, text: string, ...wanted: string[]): void {
  const missing = wanted.filter((words) => !text.toLowerCase().includes(words.toLowerCase()));
  demand(missing.length === 0, evalPhrases.lacks(evalPhrases.places[place], missing));
}

/** The whole number, however its thousands are grouped. */
export function demandFigure(place: keyof typeof evalPhrases.places, text: string, figure: number): void {
  const written = text.match(/\d{1,3}(?:[.,\p{Zs}]\d{3}(?!\d))+|\d+/gu) ?? [];
  demand(
    written.some((digits) => Number(digits.replace(/\D/g, '')) === figure),
    evalPhrases.lacks(evalPhrases.places[place], [String(figure)]),
  );
}

export function textFile(name: string, mime: string, lines: readonly string[]): OutgoingFile {
  return { name, mime, bytes: Buffer.from(`${lines.join('\n')}\n`) };
}
