import * as v from 'valibot';
import { OperatorError } from '../../base/errors.ts';
import { MAX_REMINDERS_PER_CHAT, Reminders } from '../../features/reminders/index.ts';
import { fingerprint, inSlices, type Job, markImported, parseDocument, wasImported } from './job.ts';
import { readJson } from './json.ts';
import { importPhrases as phrases } from './phrases.ts';
import { chatAddress, isWithheld, placeAt } from './places.ts';

const MAX_ENTRIES = 4000;
const MAX_TEXT_LENGTH = 4000;
/** What fell due during the move still goes out, but only the last few of a chat. */
const MISSED = { withinMs: 12 * 60 * 60_000, perChat: 3 };

const words = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(MAX_TEXT_LENGTH));
const common = {
  id: v.optional(v.union([v.string(), v.number()]), ''),
  chatId: chatAddress,
  // A time in seconds would pass for 1970.
  executeAt: v.pipe(v.number(), v.minValue(Date.UTC(2009, 0)), v.maxValue(Date.UTC(2200, 0)), v.transform(Math.round)),
};
const task = v.variant('type', [
  v.object({ ...common, type: v.literal('reminder'), payload: v.object({ text: words }) }),
  v.object({ ...common, type: v.literal('image_generation'), payload: v.object({ prompt: words }) }),
]);
type Task = v.InferOutput<typeof task>;

/** `data/scheduler.json`. A scheduled picture becomes a request that the AI carries out at its time. */
export async function importScheduler(job: Job): Promise<void> {
  const { db, rules } = job.parts;
  const { counts } = job;
  const reminders = new Reminders(db);
  const now = Date.now();
  const tasks = await readTasks(job);
  // The nearest first, since they have the first claim to the limits.
  tasks.sort((a, b) => Math.abs(a.executeAt - now) - Math.abs(b.executeAt - now));
  const missed = new Map<number, number>();

  await inSlices(job, tasks, ({ id, chatId, executeAt, payload }) => {
    const key = fingerprint(chatId, 'task', id, executeAt, 'text' in payload ? payload.text : payload.prompt);
    if (wasImported(db, key)) {
      counts.known += 1;
      return;
    }
    const { chat, person } = placeAt(job.parts, chatId);
    const late = executeAt > now ? 0 : (missed.get(chat.id) ?? 0) + 1;
    if (late) missed.set(chat.id, late);
    if (isWithheld(job.parts, person)) counts.withheld += 1;
    else if (late > MISSED.perChat || executeAt < now - MISSED.withinMs) {
      markImported(db, key);
      counts.overdue += 1;
    } else if (reminders.inChat(chat.id).length >= MAX_REMINDERS_PER_CHAT) counts.remindersOverLimit += 1;
    else {
      const what =
        'text' in payload
          ? ({ kind: 'text', text: payload.text } as const)
          : ({ kind: 'prompt', text: phrases.draw(payload.prompt)[rules.languageOf(chat)] } as const);
      const when = { dueAt: executeAt, zone: rules.timeZoneOf(chat), pattern: undefined };
      reminders.add({ chat, person, isOwner: false }, { ...what, ...when });
      markImported(db, key);
      counts.reminders += 1;
    }
  });
}

async function readTasks(job: Job): Promise<Task[]> {
  const tasks: Task[] = [];
  let place = 0;
  for await (const piece of readJson(job.path, job.signal)) {
    if ('rest' in piece) {
      parseDocument(v.array(v.unknown()), piece.rest);
      continue;
    }
    place += 1;
    if (place > MAX_ENTRIES) throw new OperatorError(phrases.causes.tooMany(MAX_ENTRIES));
    const parsed = v.safeParse(task, piece.item);
    if (parsed.success) tasks.push(parsed.output);
    else job.damaged(place);
  }
  return tasks;
}
