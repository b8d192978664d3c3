import type { Tables } from '../../chat/stored-data.ts';

export const tables: Tables = {
  group_options: { forget: "The admins' settings, not history.", restore: 'Goes back with the other settings.' },
  group_tallies: { forget: 'Forgetting must not lift a daily limit.', restore: 'Counts only.' },
};
