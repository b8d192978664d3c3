import * as v from 'valibot';
import { OperatorError } from '../../base/errors.ts';
import { clip } from '../../base/text.ts';
import { estimateTimes } from './dates.ts';
import { fingerprint, type Job, parseDocument } from './job.ts';
import { readJson } from './json.ts';
import { importPhrases as phrases } from './phrases.ts';
import { chatAddress } from './places.ts';
import { type Line, readPrefix } from './prefix.ts';

const MAX_ENTRIES = 50_000;
const MAX_CHARACTERS = 8_000_000;
/** WhatsApp's own limit. */
const MAX_TEXT_LENGTH = 65_536;
const EARLIEST = Date.UTC(2009, 0);

const item = v.object({
  role: v.picklist(['user', 'model']),
  text: v.nullish(v.string(), ''),
  image: v.optional(v.unknown()),
});
const document = v.object({
  chatId: chatAddress,
  history: v.array(v.unknown()),
  lastUpdated: v.fallback(v.union([v.string(), v.number()]), 0),
});

export interface Entry extends Line {
  /** In the file's list, from 1. */
  readonly place: number;
  readonly byModel: boolean;
  readonly hasPhoto: boolean;
  /** Stays the same when the file grows or is trimmed. */
  readonly key: string;
  /** For a reply: of its words alone, by which it is known once its question has been trimmed away. */
  readonly wordsKey: string | undefined;
  readonly lostItsQuestion: boolean;
}

export interface HistoryFile {
  readonly address: string;
  readonly entries: readonly Entry[];
  /** When each entry was probably sent. */
  readonly times: readonly number[];
}

/** Reads all of a file before anything is stored, so that a damaged one changes nothing. It keeps no photos. */
export async function readHistoryFile(job: Job): Promise<HistoryFile> {
  const entries: Entry[] = [];
  const repeats = new Map<string, number>();
  let [place, characters, question] = [0, 0, ''];
  let rest: unknown;
  for await (const piece of readJson(job.path, job.signal, 'history')) {
    if ('rest' in piece) {
      rest = piece.rest;
      continue;
    }
    place += 1;
    const parsed = v.safeParse(item, piece.item);
    characters += parsed.success ? parsed.output.text.length : 0;
    if (place > MAX_ENTRIES || characters > MAX_CHARACTERS)
      throw new OperatorError(phrases.causes.tooMany(MAX_ENTRIES, MAX_CHARACTERS));
    if (!parsed.success) {
      job.damaged(place);
      continue;
    }
    const { role, text, image } = parsed.output;
    if (!text.trim() && !image) continue;
    const byModel = role === 'model';
    // A member's text has its time and sender in it. A reply has neither, so it is told apart by what it answers.
    const words = fingerprint(role, text);
    const identity = byModel ? question + words : words;
    if (!byModel) question = words;
    const repeat = (repeats.get(identity) ?? 0) + 1;
    repeats.set(identity, repeat);
    entries.push({
      ...readPrefix(clip(text, MAX_TEXT_LENGTH)),
      place,
      byModel,
      hasPhoto: Boolean(image),
      key: fingerprint(identity, repeat),
      wordsKey: byModel ? words : undefined,
      lostItsQuestion: !question,
    });
  }

  const { chatId, lastUpdated } = parseDocument(document, rest);
  const end = [new Date(lastUpdated).getTime(), job.modifiedAt].find((time) => time > EARLIEST) ?? Date.now();
  const minutes = entries.map(({ minute }) => minute);
  const times = estimateTimes(minutes, Math.min(end, Date.now()), job.parts.settings.BOT_TIMEZONE);
  return { address: chatId, entries, times };
}
