import type { Phrase } from '../../../base/phrase.ts';

export const instructionPhrases = {
  about: { id: 'instruksi tambahan untukku di grup ini', en: 'extra instructions for me in this group' },
  usage: [
    {
      syntax: { id: '/instruksi <teks>', en: '/instructions <text>' },
      about: { id: 'misalnya: Jawab dengan bahasa Sunda', en: 'for example: Always answer in rhyme' },
    },
    {
      syntax: { id: '/instruksi hapus', en: '/instructions clear' },
      about: { id: 'hapus instruksinya', en: 'remove them' },
    },
  ],
  current: (text: string | null): Phrase =>
    text
      ? { id: `Instruksi dari admin grup ini:\n${text}`, en: `This group's admins have told me:\n${text}` }
      : {
          id: 'Grup ini belum punya instruksi. Admin bisa mengisinya: /instruksi <teks>',
          en: 'This group has no instructions. An admin can add some: /instructions <text>',
        },
  tooLong: (length: number, limit: number): Phrase => ({
    id: `Instruksinya kepanjangan (${length} karakter, batasnya ${limit}). Persingkat, lalu kirim lagi.`,
    en: `That is too long (${length} characters; the limit is ${limit}). Shorten it and send it again.`,
  }),
  saved: { id: 'Siap, instruksinya aku ikuti di grup ini.', en: "Got it. I'll follow that in this group." },
  cleared: { id: 'Instruksi grup ini sudah dihapus.', en: "This group's instructions are removed." },
};
