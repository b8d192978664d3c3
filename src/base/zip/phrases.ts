import type { Phrase } from '../phrase.ts';

export const zipPhrases = {
  broken: {
    id: 'Zip-nya rusak, terpotong, atau sebenarnya bukan zip. Bikin ulang zip-nya, lalu kirim lagi.',
    en: 'That zip is damaged, cut short or not really a zip. Make it anew and send it again.',
  },
  unknownMethod: {
    id: 'Jenis kompresi zip ini nggak bisa kubuka. Bikin ulang dengan pengaturan biasa (Deflate).',
    en: "That zip uses a kind of compression that I can't open. Make it anew with the usual setting (Deflate).",
  },
  tooManyFiles: (limit: number): Phrase => ({
    id: `Isi zip itu kebanyakan; batasnya ${limit} file. Buang node_modules dan .git, atau pecah jadi beberapa zip.`,
    en: `That zip has too many files; the limit is ${limit}. Leave out node_modules and .git, or split it up.`,
  }),
};
