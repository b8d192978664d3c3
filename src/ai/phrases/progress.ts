import type { Phrase } from '../../base/phrase.ts';

export const progressPhrases = {
  working: (step: number): Phrase => ({
    id: `⏳ Masih kukerjakan (langkah ke-${step})…`,
    en: `⏳ Still working (step ${step})…`,
  }),
  ended: { id: 'Kabarnya ada di balasanku ya.', en: 'See my reply for how it went.' },
  outOfTime: {
    id: 'Maaf, ini kelamaan, jadi aku berhenti sebelum selesai. Bilang "lanjut" kalau mau diteruskan.',
    en: 'Sorry, this took too long, so I stopped before it was finished. Say "continue" if you want me to go on.',
  },
  headings: {
    done: { id: 'Yang sudah beres:', en: 'Done so far:' },
    failed: { id: 'Yang gagal:', en: 'Failed:' },
    cut: { id: 'Terhenti di tengah jalan:', en: 'Stopped partway:' },
  },
  nothingDone: { id: 'Belum ada yang beres.', en: 'Nothing is done yet.' },
  earlier: (count: number): Phrase => ({ id: `${count} langkah sebelumnya`, en: `${count} earlier` }),
  usedTool: (name: string): Phrase => ({ id: `memakai alat ${name}`, en: `using the tool ${name}` }),
};
