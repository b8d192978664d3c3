import { joinPhrases } from '../../base/phrase.ts';
import { EARLIER_BOT } from '../../chat/people.ts';
import type { Chat, Person } from '../../chat/types.ts';
import type { Core } from '../feature.ts';
import { reminderPhrases } from './phrases.ts';
import type { Reminder, Reminders } from './store.ts';

const TICK_MS = 1_000;
const RETRY_MS = 60_000;
const LATE_AFTER_MS = 2 * 60_000;

/** Fires each reminder once when it is due, however many of its times were missed. Returns what stops it. */
export function runReminders(core: Core, reminders: Reminders): () => void {
  const { db, log, people, chats, memberNames, rules, admission, inbox, outbox, roleOf, channels } = core;
  /** Those under way, and those that rest after a failure. */
  const busy = new Set<number>();
  let stopped = false;

  /** A group's imported reminder has no creator to look for or to mention. */
  const isByMember = (chat: Chat, person: Person): boolean =>
    chat.kind === 'group' && !people.addressesOf(person).includes(EARLIER_BOT);

  /** By the creator's standing today, not on the day that they asked. Undefined when the channel cannot tell. */
  async function mayFire(chat: Chat, person: Person): Promise<boolean | undefined> {
    if (rules.silence(chat, person)) return false;
    const role = isByMember(chat, person) ? await roleOf(person, chat) : 'member';
    const verdict = await admission.judge(chat, person);
    if (role === 'unknown' || verdict === 'admission-unknown') return undefined;
    return role !== 'outsider' && verdict === 'admitted';
  }

  /** False when it must be tried again. */
  async function fire({ id, chatId, personId, kind, text, dueAt, zone, pattern }: Reminder): Promise<boolean> {
    const [chat, person] = [chats.get(chatId), people.get(personId)];
    const allowed = await mayFire(chat, person);
    const next = pattern && (await import('./calendar.ts')).nextTime(pattern, Date.now());
    if (allowed === undefined || stopped) return false;

    const token = isByMember(chat, person) ? `@${memberNames.nameOf(chat, person)}` : undefined;
    const late = Date.now() - dueAt > LATE_AFTER_MS && reminderPhrases.late(dueAt, zone);
    const notice = joinPhrases([kind === 'text' && reminderPhrases.due(token, text), late])[rules.languageOf(chat)];
    const request = db.transaction(() => {
      if (!reminders.advance(id, next) || !allowed) return undefined;
      if (notice)
        outbox.addText(chat, {
          text: notice,
          byModel: false,
          mentions: token && kind === 'text' ? [{ token, person }] : [],
        });
      // The opening also keeps the text, which the model may have written, from being read as a command.
      return kind === 'prompt' ? inbox.store(chat, person, `[scheduled earlier, due now] ${text}`) : undefined;
    });
    void outbox.flush(chat.id);
    if (request) inbox.start(request);
    return true;
  }

  const timer = setInterval(() => {
    for (const reminder of reminders.due(Date.now())) {
      if (busy.has(reminder.id) || !channels.get(chats.get(reminder.chatId).channel)?.isOnline) continue;
      busy.add(reminder.id);
      void fire(reminder)
        .catch((error: unknown) => void (stopped || log.error(reminderPhrases.failed, error)))
        .then((done) => setTimeout(() => busy.delete(reminder.id), done ? 0 : RETRY_MS).unref());
    }
  }, TICK_MS).unref();

  return () => {
    stopped = true;
    clearInterval(timer);
  };
}
