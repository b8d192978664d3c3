import type { Tables } from '../../chat/stored-data.ts';
import { MEMORY_TOKEN } from './store.ts';

const followsMessages = 'Triggers drop what drew on a message when it is erased.';

export const tables: Tables = {
  memories: {
    forget: {
      person: ({ db, id }) => db.run('DELETE FROM memories WHERE author_id = ?', id),
      chat: 'Saved on purpose, so they outlast the history.',
    },
    restore: 'Those that were forgotten go by their marks. One that was lost in any other way comes back.',
  },
  forgotten_memories: {
    forget: 'Random tokens, which name nobody.',
    restore: {
      carry({ db }) {
        db.run('INSERT OR IGNORE INTO main.forgotten_memories SELECT token FROM present.forgotten_memories');
        db.run(`DELETE FROM main.memories WHERE ${MEMORY_TOKEN} IN main.forgotten_memories`);
      },
    },
  },
  summary_pieces: { forget: followsMessages, restore: followsMessages },
  message_words: { forget: followsMessages, restore: followsMessages },
};
