import type { Phrase } from '../../../base/phrase.ts';

export const drawingPhrases = {
  about: { id: 'buat gambar dengan AI', en: 'make a picture with AI' },
  example: { id: '/gambar kucing naik vespa', en: '/image a cat on a scooter' },
  usage: {
    syntax: { id: '/gambar <deskripsi>', en: '/image <description>' },
    about: { id: 'tiap gambar memotong jatah harianmu', en: 'each picture counts against your daily budget' },
  },
  drawWhat: {
    id: 'Mau gambar apa? Misalnya: /gambar kucing naik vespa',
    en: 'What should I draw? For example: /image a cat on a scooter',
    model: 'Describe what to draw.',
  },
  tooLong: (length: number): Phrase => ({
    id: `Deskripsinya kepanjangan: paling banyak ${length} karakter. Persingkat, ya.`,
    en: `That description is too long: the most is ${length} characters. Shorten it.`,
  }),
  linkFailed: {
    id: 'menjawab dengan link yang tidak bisa diambil. Link harus mengarah ke alamat publik; layanan lokal harus menjawab dengan b64_json.',
    en: 'answered with a link that could not be fetched. A link must lead to a public address; a local service has to answer with b64_json.',
  },
};
