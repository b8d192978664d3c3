import type { Phrase } from './phrase.ts';

export const photoPhrases = {
  notInChat: (id: number): Phrase => ({
    id: `Nggak ada foto #${id} di chat ini.`,
    en: `There is no photo #${id} in this chat.`,
  }),
  notAPhoto: {
    id: 'File itu bukan foto JPEG, PNG, WebP atau GIF.',
    en: 'That file is not a JPEG, PNG, WebP or GIF photo.',
  },
  tooLarge: (mb: number): Phrase => ({
    id: `Fotonya lebih besar dari ${mb} MB. Kirim sebagai foto biasa, bukan dokumen.`,
    en: `The photo is larger than ${mb} MB. Send it as an ordinary photo, not as a document.`,
  }),
  enough: (count: number): Phrase => ({
    id: `Satu jawaban cuma bisa membuka ${count} foto.`,
    en: `One answer can open only ${count} photos.`,
  }),
  shown: (id: number): Phrase => ({ id: `Ini foto #${id}.`, en: `Here is photo #${id}.` }),
};
