import type { Tables } from '../../chat/stored-data.ts';

export const whatsappTables: Tables = {
  whatsapp_sent: {
    forget: 'Erased with its message.',
    restore: { settle: (db) => db.run('DELETE FROM whatsapp_sent') },
  },
};
