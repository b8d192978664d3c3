import type { Phrase } from './phrase.ts';

export const storePhrases = {
  noRoom: {
    id: 'Disk server-nya penuh. Hapus file yang nggak perlu dengan /ws rm, atau minta operator menaikkan DISK_BUDGET_MB.',
    en: "The server's disk is full. Remove files that you don't need with /ws rm, or ask the operator to raise DISK_BUDGET_MB.",
  },
  budgetReached: (mb: number): Phrase => ({
    id: `Folder data/ mencapai DISK_BUDGET_MB (${mb} MB), jadi file baru ditolak. Naikkan nilainya kalau disk server masih longgar.`,
    en: `data/ has reached DISK_BUDGET_MB (${mb} MB), so new files are refused. Raise it if the server's disk has room.`,
  }),
  cannotOpen: (file: string): Phrase => ({
    id: `Database ${file} tidak bisa dibuka, dan isinya tidak diubah. Pastikan disk tidak penuh; kalau file-nya rusak, pulihkan dari backup panel.`,
    en: `The database ${file} cannot be opened and was left as it is. Check that the disk is not full; if the file is damaged, restore it from a panel backup.`,
  }),
  tooNew: (file: string, found: number, known: number): Phrase => ({
    id: `${file} ditulis oleh AI-Haikaru yang lebih baru (format ${found}; versi ini hanya sampai ${known}) dan tidak diubah. Pasang lagi versi yang lebih baru.`,
    en: `${file} was written by a newer AI-Haikaru (format ${found}; this version reads up to ${known}) and was left as it is. Install the newer version again.`,
  }),
};
