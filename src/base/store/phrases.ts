import type { Phrase } from '../phrase.ts';

export const storePhrases = {
  noRoom: {
    id: 'Disk server-nya penuh. Hapus file yang nggak perlu dengan /ws rm, atau minta operator menaikkan DISK_BUDGET_MB.',
    en: "The server's disk is full. Remove files that you don't need with /ws rm, or ask the operator to raise DISK_BUDGET_MB.",
  },
  budgetReached: (mb: number): Phrase => ({
    id: `Folder data/ mencapai DISK_BUDGET_MB (${mb} MB), jadi file baru ditolak. Naikkan nilainya kalau disk server masih longgar.`,
    en: `data/ has reached DISK_BUDGET_MB (${mb} MB), so new files are refused. Raise it if the server's disk has room.`,
  }),
  diskFull: {
    id: 'Disk penuh atau tidak bisa ditulisi, jadi bot menunggu. Pesan yang masuk disimpan dulu oleh WhatsApp. Hapus file yang tidak perlu atau tambah disk; bot lanjut sendiri.',
    en: 'The disk is full or cannot be written, so the bot is waiting. WhatsApp keeps new messages meanwhile. Remove files or add disk space, and the bot goes on by itself.',
  },
  roomAgain: {
    id: 'Disk sudah bisa ditulisi lagi. Bot lanjut bekerja.',
    en: 'The disk has room again. The bot goes on.',
  },
  cannotOpen: (file: string): Phrase => ({
    id: `Database ${file} tidak bisa dibuka, dan isinya tidak diubah. Pastikan disk tidak penuh dan file-nya bisa ditulisi; kalau rusak, pindahkan file itu, restart, lalu ketik restore.`,
    en: `The database ${file} cannot be opened and was left as it is. Check that the disk is not full and the file is writable; if it is damaged, move it away, restart and type restore.`,
  }),
  inUse: (home: string): Phrase => ({
    id: `Sudah ada AI-Haikaru lain yang jalan di ${home}. Matikan dulu yang itu, atau jalankan yang ini dari folder lain.`,
    en: `Another AI-Haikaru is already running in ${home}. Stop that one first, or start this one in another folder.`,
  }),
  cannotLock: (file: string): Phrase => ({
    id: `${file} tidak bisa dikunci. Pastikan foldernya bisa ditulisi dan tidak ada bot lain yang jalan, hapus file itu (tidak ada data di dalamnya), lalu restart.`,
    en: `${file} cannot be locked. Check that its folder is writable and no other bot is running, delete the file (it holds no data), and restart.`,
  }),
  tooNew: (file: string): Phrase => ({
    id: `${file} ditulis oleh AI-Haikaru yang lebih baru dan tidak diubah. Pasang lagi versi yang lebih baru.`,
    en: `${file} was written by a newer AI-Haikaru and was left as it is. Install the newer version again.`,
  }),
};
