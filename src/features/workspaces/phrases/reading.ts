import type { Phrase } from '../../../base/phrase.ts';

export const findUsage = {
  syntax: { id: '/ws find <teks>', en: '/ws find <text>' },
  about: { id: 'cari teks di semua file', en: 'find a text in the files' },
};

export const findPhrases = {
  needsText: (most: number): Phrase => ({
    id: `Tulis yang dicari dalam satu baris, paling banyak ${most} karakter. Contoh: /ws find harga`,
    en: `Give the text to find on one line, in up to ${most} characters. Example: /ws find price`,
    model: `find needs "text": part of one line, in up to ${most} characters.`,
  }),
  nothing: {
    id: 'Nggak ada baris yang memuat teks itu. Coba potongan yang lebih pendek.',
    en: 'No line has that text. It is taken literally, so try a shorter part.',
  },
  more: (shown: number): Phrase => ({
    id: `[Baru ${shown} yang pertama. Persempit dengan teks yang lebih panjang.]`,
    en: `[Only the first ${shown}. Narrow it down with a longer text.]`,
  }),
};

export const linePhrases = {
  badRange: {
    id: 'Tulis baris pertama dan terakhirnya, misalnya 10-40. Baris dihitung dari 1.',
    en: 'Give the first and the last line, such as 10-40. Lines count from 1.',
  },
  noSuchLine: (total: number): Phrase => ({
    id: `Baris itu nggak ada. Yang terakhir baris ${total}.`,
    en: `There is no such line. The last is line ${total}.`,
  }),
  shown: (first: number, last: number, total: number, next?: string): Phrase => ({
    id: `[Baris ${first}-${last} dari ${total}${next ? `. Lanjut: ${next}` : ''}]`,
    en: `[Lines ${first}-${last} of ${total}${next ? `. Next: ${next}` : ''}]`,
  }),
};
