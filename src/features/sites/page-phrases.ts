import type { Phrase } from '../../base/phrase.ts';

/** What visitors may be told. */
export const pagePhrases = {
  notFound: {
    id: 'Halaman ini tidak ada, atau situsnya sudah ditutup. Cek link-nya, atau tanya orang yang membagikannya.',
    en: 'This page does not exist, or its site has been closed. Check the link, or ask whoever shared it.',
  },
  badKey: {
    id: 'Kunci pengunjung tidak cocok dengan situs ini. Muat ulang halamannya.',
    en: "The visitor's key does not fit this site. Reload the page.",
  },
  badRequest: {
    id: 'Data yang dikirim halaman ini tidak bisa dibaca. Muat ulang halamannya, lalu coba lagi.',
    en: 'What this page sent could not be read. Reload the page and try again.',
  },
  tooLarge: (kilobytes: number): Phrase => ({
    id: `Datanya terlalu besar. Paling banyak ${kilobytes} KB sekali kirim.`,
    en: `That is too much data. Send at most ${kilobytes} KB at a time.`,
  }),
  tooOften: (seconds: number): Phrase => ({
    id: `Terlalu banyak kiriman. Coba lagi ${seconds} detik lagi.`,
    en: `Too much is being sent. Try again in ${seconds} s.`,
  }),
  busy: {
    id: 'Server-nya lagi sibuk. Coba lagi sebentar lagi.',
    en: 'The server is busy. Try again in a moment.',
  },
  visitorFull: (kilobytes: number): Phrase => ({
    id: `Penyimpananmu di situs ini penuh (${kilobytes} KB). Hapus sebagian datanya dulu.`,
    en: `Your storage on this site is full (${kilobytes} KB). Remove some of it first.`,
  }),
  siteFull: {
    id: 'Penyimpanan situs ini penuh, jadi data baru belum bisa disimpan. Kabari pembuat situsnya.',
    en: "This site's storage is full, so nothing more can be saved. Tell whoever made the site.",
  },
} satisfies Record<string, Phrase | ((amount: number) => Phrase)>;
