import type { Tables } from '../chat/stored-data.ts';

export const aiTables: Tables = {
  usage: { forget: 'Forgetting must not refill a budget.', restore: 'Counts only.' },
  person_limits: { forget: 'Set by the operator.', restore: 'Goes back with the other settings.' },
  unfinished_work: {
    forget: 'Erased with its message.',
    restore: { settle: (db) => db.run('DELETE FROM unfinished_work') },
  },
  ai_outage: { forget: 'About nobody.', restore: { settle: (db) => db.run('DELETE FROM ai_outage') } },
};
