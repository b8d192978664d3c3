import type { Tables } from '../../chat/stored-data.ts';
import { IS_WAITING } from './store.ts';

export const tables: Tables = {
  polls: {
    forget: 'Erased with its message.',
    restore: {
      // The result may have been posted since the snapshot.
      settle: (db, now) => db.run('UPDATE polls SET announced = 1 WHERE closes_at <= ?', now),
    },
  },
  poll_votes: {
    forget: {
      person: ({ db, id }) => db.run('DELETE FROM poll_votes WHERE person_id = ?', id),
      // The others go with their polls.
      chat: ({ db, id }) => db.run(`DELETE FROM poll_votes WHERE chat_id = ? AND ${IS_WAITING}`, id),
    },
    restore: "Erased again with their poll's message, or by their person's mark.",
  },
};
