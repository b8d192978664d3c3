import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import type { Poll } from '../channel.ts';
import type { Chat } from '../types.ts';

export const titleOf = ({ id, name }: Chat): string => (name ? `"${name}"` : `#${id}`);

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
  membersUnknown: {
    id: 'Aku lagi nggak bisa melihat daftar anggota grup ini. Coba lagi sebentar lagi, ya.',
    en: "I can't see who is in this group right now. Try again in a moment.",
  },
  viewOnce: {
    id: 'Pesan sekali lihat nggak aku buka. Kalau mau aku lihat, kirim ulang sebagai pesan biasa, ya.',
    en: "I don't open view-once messages. If you want me to see it, send it again as an ordinary one.",
  },
  fileExpired: {
    id: 'File itu sudah kedaluwarsa dan nggak aku simpan lagi. Kirim ulang ya.',
    en: 'That file has expired and I no longer have it. Please send it again.',
  },
  tooManyFiles: (limit: number): Phrase => ({
    id: `Satu balasan maksimal ${limit} file. Minta sisanya di pesan berikutnya, atau pakai /ws zip.`,
    en: `One reply can carry ${limit} files at most. Ask for the rest in a new message, or use /ws zip.`,
  }),
  tooFast: (seconds: number): Phrase => ({
    id: `Pelan-pelan ya, permintaanmu kebanyakan dalam semenit. Coba lagi ${seconds} detik lagi.`,
    en: `Slow down a little: that is too many requests in a minute. Try again in ${seconds} s.`,
  }),
  didYouMean: (name: string): Phrase => ({
    id: `Maksudnya /${name}? Daftar perintah ada di /help.`,
    en: `Did you mean /${name}? /help lists the commands.`,
  }),
  pollAsText: ({ question, options, multiple }: Poll): Phrase =>
    joinPhrases([
      verbatim(`📊 ${question}`),
      ...options.map((option, index) => verbatim(`${index + 1}. ${option}`)),
      multiple && { id: '(boleh pilih lebih dari satu)', en: '(choose one or more)' },
    ]),
  groupKeptOut: (group: Chat): Phrase => ({
    id: `Pesan dari grup ${titleOf(group)} diabaikan karena grupnya belum diizinkan. Untuk mengizinkan, ketik: groups approve ${group.id}`,
    en: `A message from the group ${titleOf(group)} was ignored, because it is not admitted. To admit it, type: groups approve ${group.id}`,
  }),
  newGroupKeptOut: (group: Chat): Phrase => ({
    id: `Pesan dari grup ${titleOf(group)} diabaikan: selama belum ada pemilik, bot tidak menjawab di grup baru. Untuk jadi pemilik, ketik: owners. Untuk mengizinkan grup ini saja, ketik: groups approve ${group.id}`,
    en: `A message from the group ${titleOf(group)} was ignored: until it has an owner, the bot answers in no new group. To become one, type: owners. To admit just this group, type: groups approve ${group.id}`,
  }),
  strangerKeptOut: {
    id: 'Sebuah chat pribadi diabaikan: pengirimnya bukan pemilik dan tidak ada di grup yang diizinkan. Kalau itu kamu, isi OWNER_NUMBERS atau ketik owners untuk kode klaim. Untuk membuka bot bagi semua orang, isi WHO_MAY_USE=everyone.',
    en: 'A private chat was ignored: its sender is not an owner and is in no admitted group. If that was you, set OWNER_NUMBERS, or type owners for a claim code. To open the bot to all, set WHO_MAY_USE=everyone.',
  },
  turnFailed: { id: 'Sebuah pesan gagal dijawab.', en: 'A message could not be answered.' },
  sendFailed: { id: 'Sebuah balasan gagal dikirim.', en: 'A reply could not be sent.' },
};
