import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';

function followedBy(opening: Phrase, text: string | null): Phrase {
  return joinPhrases([opening, text ? verbatim(text) : undefined], '\n\n');
}

import type { Shortfall } from '../../memory/index.ts';

const SHORTFALLS: Record<Shortfall, Phrase> = {
  limit: { id: 'Obrolannya panjang', en: 'There was a lot' },
  room: { id: 'Obrolannya terlalu panjang buat AI-ku', en: 'It is more than my AI can hold' },
  budget: { id: 'Jatah AI hari ini hampir habis', en: "Today's AI budget is nearly spent" },
  unfinished: { id: 'Aku belum selesai membaca', en: 'I could not finish reading' },
};

export const groupPhrases = {
  tooLong: (most: number): Phrase => ({
    id: `Teksnya kepanjangan. Pendekkan jadi paling banyak ${most} karakter, ya.`,
    en: `That text is too long. Shorten it to at most ${most} characters.`,
  }),
  welcome: (names: readonly string[], more: number, text: string | null): Phrase =>
    followedBy(
      {
        id: `👋 Selamat datang, ${names.join(', ')}${more ? ` dan ${more} lainnya` : ''}!`,
        en: `👋 Welcome, ${names.join(', ')}${more ? ` and ${more} more` : ''}!`,
      },
      text,
    ),

  everyone: {
    about: { id: 'panggil semua anggota (bawaannya khusus admin)', en: 'call all members (admins only by default)' },
    usage: [
      {
        syntax: { id: '/everyone [pesan]', en: '/everyone [message]' },
        about: { id: 'tag semua anggota dalam satu pesan', en: 'mention every member in one message' },
      },
    ],
    calling: (caller: string, text: string): Phrase =>
      followedBy({ id: `📣 ${caller} memanggil semuanya`, en: `📣 ${caller} is calling everyone` }, text),
    adminsOnly: {
      id: 'Di grup ini cuma admin yang boleh memanggil semua anggota. Admin bisa membukanya dengan /atur everyone semua.',
      en: 'Only admins may call everyone in this group. An admin can open it up with /set everyone all.',
      model: 'Only admins may call everyone in this group. To open it up, an admin must type /set everyone all.',
    },
    tooSoon: (minutes: number): Phrase => ({
      id: `Semua anggota baru saja dipanggil. Coba lagi ${minutes} menit lagi, ya.`,
      en: `Everyone was called a short while ago. Try again in ${minutes} min.`,
    }),
  },

  react: {
    oneEmoji: { id: 'Reaksi harus tepat satu emoji.', en: 'A reaction is exactly one emoji.' },
    already: { id: 'Pesan ini sudah diberi reaksi.', en: 'This message has its reaction already.' },
  },

  summary: {
    about: { id: 'rangkum obrolan yang kamu lewatkan', en: 'sum up what you missed' },
    usage: [
      {
        syntax: verbatim('/summary'),
        about: { id: 'sejak terakhir kamu bicara di sini', en: 'since you last spoke here' },
      },
      {
        syntax: { id: '/summary <jumlah>', en: '/summary <number>' },
        about: { id: 'sekian pesan terakhir', en: 'that many of the latest messages' },
      },
      {
        syntax: { id: '/summary <waktu>', en: '/summary <period>' },
        about: { id: 'misalnya sejak kemarin, 3 jam, minggu ini', en: 'such as since Monday, 3 hours, this week' },
      },
    ],
    heading: (count: number, period: string | undefined): Phrase =>
      period
        ? {
            id: `📝 Rangkuman ${count} pesan (${period}):`,
            en: `📝 ${count === 1 ? 'One message' : `${count} messages`} (${period}) in short:`,
          }
        : {
            id: `📝 Rangkuman ${count} pesan terakhir:`,
            en: `📝 The last ${count === 1 ? 'message' : `${count} messages`} in short:`,
          },
    onlyNewest: (count: number, why: Shortfall): Phrase => ({
      id: `📝 ${SHORTFALLS[why].id}, jadi yang kurangkum ${count} pesan terbaru saja.${why === 'unfinished' ? ' Minta lagi untuk sisanya.' : ''}`,
      en: `📝 ${SHORTFALLS[why].en}, so this covers only the newest ${count} messages.${why === 'unfinished' ? ' Ask again for the rest.' : ''}`,
    }),
    nothingThen: { id: 'Aku nggak punya pesan dari waktu itu.', en: 'I have no messages from that time.' },
    nothing: {
      id: 'Belum ada pesan baru sejak kamu terakhir bicara. Untuk 50 pesan terakhir: /rangkum 50',
      en: 'Nothing new since you last spoke. For the last 50 messages: /summary 50',
      model: 'Nothing new since they last spoke. For earlier messages, call again with last=50.',
    },
    howMany: (most: number): Phrase => ({
      id: `Kirim /rangkum saja, dengan jumlah pesan sampai ${most}, atau dengan waktunya. Misalnya /rangkum 50 atau /rangkum sejak kemarin.`,
      en: `Send /summary alone, with a number of messages up to ${most}, or with a period, such as /summary 50 or /summary since yesterday.`,
      model: 'Give the period as "since yesterday", "3 hours", "last month" or "2026-11-01..2026-11-15".',
    }),
  },
};
