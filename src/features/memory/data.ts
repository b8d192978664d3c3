import type { Tables } from '../../chat/stored-data.ts';

const followsMessages = 'Triggers drop what drew on a message when it is erased.';

export const tables: Tables = {
  memories: {
    forget: {
      person: ({ db, id }) => db.run('DELETE FROM memories WHERE author_id = ?', id),
      chat: 'Saved on purpose, so they outlast the history.',
    },
    restore: 'Removing a single one leaves no mark to carry over.',
  },
  summaries: { forget: followsMessages, restore: followsMessages },
  message_words: { forget: followsMessages, restore: followsMessages },
};
