import type { Phrase } from '../../base/phrase.ts';

export const actionPhrases = {
  invalidInput: (field: string, expected: string): Phrase => ({
    id: `Bagian "${field}" belum diisi atau tidak cocok (seharusnya ${expected}). Lihat caranya di /help.`,
    en: `"${field}" is missing or does not fit (expected ${expected}). /help shows how.`,
    model: `"${field}" is missing or does not fit (expected ${expected}). Correct it and call again.`,
  }),
  toolFailed: (name: string): Phrase => ({ id: `Tool ${name} gagal.`, en: `The ${name} tool failed.` }),
  ownersOnly: { id: 'Yang ini cuma boleh dilakukan pemilik bot.', en: "Only the bot's owners may do that." },
  adminsOnly: {
    id: 'Yang ini cuma boleh dilakukan admin grup. Minta tolong admin, ya.',
    en: "Only the group's admins may do that. Please ask one of them.",
  },
  privateOnly: { id: 'Yang ini kirim lewat chat pribadi ya.', en: 'Send that to me in a private chat.' },
  groupsOnly: { id: 'Yang ini cuma bisa dipakai di grup.', en: 'That works only in a group.' },
  roleUnknown: {
    id: 'Aku lagi nggak bisa mengecek statusmu di grup ini. Coba lagi sebentar lagi, ya.',
    en: "I can't check your role in this group right now. Try again in a moment.",
  },
  stopAbout: { id: 'hentikan permintaanmu yang sedang dikerjakan', en: 'cancel what I am doing for you' },
  stopping: { id: 'Oke, aku berhenti.', en: "OK, I'm stopping." },
  ownCancelled: { id: 'Permintaanmu sendiri sudah aku batalkan.', en: 'Your own request is cancelled.' },
  othersGoOn: {
    id: 'Permintaan orang lain tetap aku kerjakan; yang bisa membatalkannya cuma yang meminta.',
    en: "Someone else's request goes on; it is for them to cancel.",
  },
  wasStopped: { id: 'Yang ini dihentikan sebelum selesai.', en: 'This was stopped before it was finished.' },
  nothingToStop: {
    id: 'Nggak ada permintaanmu yang sedang aku kerjakan di sini.',
    en: "I'm not working on anything for you here.",
  },
  notSetUp: (names: readonly string[]): Phrase => ({
    id: `Fitur ini belum aktif: operatorku perlu mengisi ${names.join(' dan ')} dulu.`,
    en: `This is not set up yet: my operator has to set ${names.join(' and ')} first.`,
  }),
};
