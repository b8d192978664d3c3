import type { Phrase } from '../../../base/phrase.ts';

export const notifyPhrases = {
  news: (table: string, count: number): Phrase => ({
    id: `📋 ${count} baris baru di tabel ${table}, diisi lewat halaman web.`,
    en: `📋 ${count} new ${count === 1 ? 'row' : 'rows'} in the table ${table}, from a web page.`,
  }),
  more: (table: string, count: number): Phrase => ({
    id: `…dan ${count} lagi: /tabel lihat ${table}`,
    en: `…and ${count} more: /table show ${table}`,
  }),
  failed: {
    id: 'Kabar baris baru sebuah tabel gagal dikirim dan akan dicoba lagi.',
    en: "A table's new rows could not be announced. That will be tried again.",
  },
};
