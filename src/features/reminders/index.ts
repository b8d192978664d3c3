import type { FeatureWith } from '../feature.ts';
import { createRemindAction } from './actions.ts';
import { tables } from './data.ts';
import { runReminders } from './jobs.ts';
import { Reminders } from './store.ts';

export { MAX_REMINDERS_PER_CHAT, type Reminder, Reminders } from './store.ts';

/** Messages and AI turns at a set time, once or again and again. */
export const remindersFeature: FeatureWith<Reminders> = {
  tables,
  start({ db, log, people, chats, memberNames, rules, admission, inbox, outbox, roleOf, channels }) {
    const reminders = new Reminders(db);
    const job = runReminders({
      db,
      log,
      reminders,
      people,
      chats,
      memberNames,
      rules,
      admission,
      inbox,
      outbox,
      roleOf,
      channels,
    });
    return {
      api: reminders,
      actions: [createRemindAction({ reminders, memberNames, rules, roleOf })],
      close: job.stop,
    };
  },
};
