import type { Phrase } from '../../../base/phrase.ts';
import { IGNORE_REASONS } from '../../../chat/phrases/ignored.ts';
import { listPhrases } from './frame.ts';

export const auditPagePhrases = {
  title: { id: 'Log audit', en: 'Audit log' },
  tab: { id: 'Tindakan', en: 'Actions' },
  hint: { id: 'Orang, grup, atau tindakan', en: 'Person, group or action' },
  filters: {
    all: listPhrases.all,
    denied: { id: 'Ditolak', en: 'Denied' },
    done: { id: 'Dilakukan', en: 'Done' },
    changed: { id: 'Diubah operator', en: 'Changed by the operator' },
  },
  none: { id: 'Belum ada yang tercatat.', en: 'Nothing has been recorded yet.' },
  privateChat: { id: 'chat pribadi', en: 'private chat' },
  kept: (count: number): Phrase => ({
    id: `Yang disimpan ${count.toLocaleString('id')} catatan terbaru dari tiap jenis. Isi pesan tidak pernah dicatat.`,
    en: `The newest ${count.toLocaleString('en')} entries of each kind are kept. What people wrote is never recorded.`,
  }),
};

export const ignoredPagePhrases = {
  tab: { id: 'Pesan yang diabaikan', en: 'Ignored messages' },
  hint: { id: 'Orang atau grup', en: 'Person or group' },
  filters: {
    all: listPhrases.all,
    requests: { id: 'Semua, kecuali obrolan biasa', en: 'All but ordinary chatter' },
    ...IGNORE_REASONS,
  },
};
