import * as v from 'valibot';
import { OperatorError, Refusal } from '../../base/errors.ts';
import { Memories } from '../../features/memory/index.ts';
import { fingerprint, inSlices, type Job, markImported, parseDocument, wasImported } from './job.ts';
import { readJson } from './json.ts';
import { addOldMessage, bookRoom } from './old-messages.ts';
import { importPhrases as phrases } from './phrases.ts';
import { chatAddress, isWithheld, placeAt, wasReset } from './places.ts';

const MAX_CHARACTERS = 1_000_000;
const document = v.object({ chatId: chatAddress, memory: v.nullable(v.string(), '') });

/** One file of `data/memory`. Facts that do not fit among the memories open the chat's history, where search finds them. */
export async function importMemory(job: Job): Promise<void> {
  const { db } = job.parts;
  const { counts } = job;
  let rest: unknown;
  for await (const piece of readJson(job.path, job.signal)) rest = 'rest' in piece ? piece.rest : undefined;
  const { chatId, memory } = parseDocument(document, rest);
  if (memory.length > MAX_CHARACTERS) throw new OperatorError(phrases.causes.memoryTooLong(MAX_CHARACTERS));
  const facts = memory
    .split(/[\r\n]+/)
    .map((line) => ({ text: line.trim().replace(/^[-*•](?:\s+|$)/, '') }))
    .filter(({ text }) => text);
  await bookRoom(job, facts);

  const memories = new Memories(db);
  // The newest have the first claim to the room.
  await inSlices(job, facts.reverse(), ({ text }) => {
    const key = fingerprint(chatId, 'fact', text.toLowerCase());
    if (wasImported(db, key)) {
      counts.known += 1;
      return;
    }
    const { chat, person } = placeAt(job.parts, chatId);
    if (isWithheld(job.parts, person)) {
      counts.withheld += 1;
      return;
    }
    try {
      memories.save({ chat, person, isOwner: false }, chat.kind === 'group' ? 'group' : 'me', text);
      counts.memories += 1;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (wasReset(job.parts, chat)) {
        counts.withheld += 1;
        return;
      }
      addOldMessage(
        db,
        { chat, key, sender: undefined, byModel: false, sentAt: job.modifiedAt, text: `📝 ${text}` },
        0,
      );
      counts.notes += 1;
    }
    markImported(db, key);
  });
}
