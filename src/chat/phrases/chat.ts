import type { Phrase } from '../../base/phrase.ts';

export const chatPhrases = {
  somethingBroke: {
    id: 'Waduh, ada yang error di sisiku. Coba lagi sebentar lagi ya.',
    en: 'Oops, something broke on my side. Please try again in a moment.',
  },
  noSuchFile: (id: number): Phrase => ({
    id: `Nggak ada file #${id} di chat ini. Kirim file-nya ke sini dulu, ya.`,
    en: `There is no file #${id} in this chat. Send the file here first.`,
  }),
  interrupted: {
    id: 'Maaf, aku sempat di-restart waktu mengerjakan ini, jadi mungkin belum selesai. Kirim lagi ya kalau masih perlu.',
    en: 'Sorry, I was restarted while working on this, so it may be unfinished. Send it again if you still need it.',
  },
  takingABreak: {
    id: 'Kita sudah balas-balasan lama banget tanpa jeda. Aku rehat semenit dulu ya, habis itu lanjut lagi.',
    en: "We have been going back and forth for a long time. I'll take a minute's break, and then we can go on.",
  },
  busy: {
    id: 'Antreanku lagi penuh. Tunggu jawaban yang tadi dulu, lalu kirim lagi ya.',
    en: 'My queue is full. Wait for the earlier answers, then send this again.',
  },
  fileExpired: {
    id: 'File itu sudah kedaluwarsa dan nggak aku simpan lagi. Kirim ulang ya.',
    en: 'That file has expired and I no longer have it. Please send it again.',
  },
  tooManyFiles: (limit: number): Phrase => ({
    id: `Satu balasan maksimal ${limit} file. Minta sisanya di pesan berikutnya, atau pakai /ws zip.`,
    en: `One reply can carry ${limit} files at most. Ask for the rest in a new message, or use /ws zip.`,
  }),
  turnFailed: { id: 'Sebuah pesan gagal dijawab.', en: 'A message could not be answered.' },
  sendFailed: { id: 'Sebuah balasan gagal dikirim.', en: 'A reply could not be sent.' },
};
