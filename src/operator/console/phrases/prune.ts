import type { Phrase } from '../../../base/phrase.ts';
import { formatSize } from '../../../base/size.ts';

export const prunePhrases = {
  help: {
    id: 'pangkas <umur> hapus riwayat chat yang lebih tua dari itu, misalnya pangkas 90 hari',
    en: 'prune <age>    remove chat history older than that, such as prune 90 days',
  },
  badAge: {
    id: 'Tulis umurnya dengan bilangan bulat dan hari, minggu, bulan, atau tahun, paling sedikit 1 hari. Contoh: pangkas 6 bulan',
    en: 'Give the age as a whole number of days, weeks, months or years, at least 1 day. For example: prune 6 months',
  },
  nothing: (days: number): Phrase => ({
    id: `Tidak ada pesan yang lebih tua dari ${days} hari.`,
    en: `No message is older than ${days} d.`,
  }),
  warning: (count: number, total: number, days: number, bytes: number): Phrase => ({
    id: `${count} dari ${total} pesan lebih tua dari ${days} hari, kira-kira ${formatSize(bytes)} dari database. Pesan itu akan dihapus permanen dari semua chat, beserta file dan ringkasannya; restore pun tidak mengembalikannya. Ingatan, pengingat, dan workspace tetap ada.`,
    en: `${count} of ${total} messages are older than ${days} d, roughly ${formatSize(bytes)} of the database. They will be erased for good in every chat, with their files and summaries; not even a restore brings them back. Memories, reminders and workspaces stay.`,
  }),
  done: (count: number, before: number, after: number): Phrase => ({
    id: `${count} pesan dihapus. Database tadinya ${formatSize(before)}, sekarang ${formatSize(after)}.`,
    en: `Messages erased: ${count}. The database was ${formatSize(before)} and is now ${formatSize(after)}.`,
  }),
  restartToShrink: {
    id: 'Restart server supaya ruangnya kembali ke disk.',
    en: 'Restart the server to give the space back to the disk.',
  },
};
