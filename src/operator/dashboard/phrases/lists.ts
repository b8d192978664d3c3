import type { Phrase } from '../../../base/phrase.ts';

export const listPhrases = {
  search: { id: 'Cari', en: 'Search' },
  show: { id: 'Tampilkan', en: 'Show' },
  all: { id: 'Semua', en: 'All' },
  noMatch: { id: 'Tidak ada yang cocok.', en: 'Nothing matches.' },
  showAll: { id: 'Tampilkan semua', en: 'Show all' },
  previous: { id: 'Sebelumnya', en: 'Previous' },
  next: { id: 'Berikutnya', en: 'Next' },
  position: (page: number, pages: number): Phrase => ({
    id: `Hal. ${page} dari ${pages}`,
    en: `Page ${page} of ${pages}`,
  }),
  total: (total: number): Phrase => ({
    id: `${total.toLocaleString('id')} hasil`,
    en: `${total.toLocaleString('en')} ${total === 1 ? 'result' : 'results'}`,
  }),
  gone: {
    id: 'Data ini sudah tidak ada, jadi tidak ada yang berubah. Muat ulang halamannya.',
    en: 'That entry no longer exists, so nothing was changed. Reload the page.',
  },
};
