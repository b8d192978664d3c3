import type { Tables } from '../../chat/stored-data.ts';

const visitorsOwn = {
  forget: 'Belongs to a browser, not to a person. The page can clear it, and it expires.',
  restore: 'Goes back with its site.',
};

export const tables: Tables = {
  storage_areas: {
    ...visitorsOwn,
    // Or the next clean-up would remove what has only just come back.
    restore: { settle: (db, now) => db.run("UPDATE storage_areas SET used_at = ? WHERE tab = ''", now) },
  },
  storage_items: visitorsOwn,
};
