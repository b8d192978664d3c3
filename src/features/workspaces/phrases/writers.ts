import type { Phrase } from '../../../base/phrase.ts';

export const writerPhrases = {
  inUse: {
    id: 'Workspace itu sedang dipakai untuk permintaan orang lain. Coba lagi setelah itu selesai, ya.',
    en: "That workspace is in use for someone else's request. Try again when that is finished.",
  },
  overtaken: {
    id: 'Belum dikerjakan: ada pesan baru selagi menunggu workspace-nya.',
    en: 'Not done: a new message came during the wait for the workspace.',
  },
  readFirst: (path: string): Phrase => ({
    id: `Belum disimpan: orang lain baru saja bekerja di workspace ini. Baca ${path} dulu supaya hasil kerjanya nggak hilang.`,
    en: `Not saved: someone else has just worked in this workspace. Read ${path} first, and keep their work.`,
  }),
};
