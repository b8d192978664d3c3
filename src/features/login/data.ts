import type { Tables } from '../../chat/stored-data.ts';

/** A snapshot cannot know which links have been used since, or who has signed out, so a restore keeps none. */
function erasable(table: string): Tables[string] {
  return {
    forget: {
      person: ({ db, id }) => db.run(`DELETE FROM ${table} WHERE person_id = ?`, id),
      chat: 'Not history. They end with /logout.',
    },
    restore: { settle: (db) => db.run(`DELETE FROM ${table}`) },
  };
}

export const tables: Tables = { login_links: erasable('login_links'), sign_ins: erasable('sign_ins') };
