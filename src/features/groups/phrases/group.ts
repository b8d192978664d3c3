import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';

function followedBy(opening: Phrase, text: string | null): Phrase {
  return joinPhrases([opening, text ? verbatim(text) : undefined], '\n\n');
}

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
    ],
    heading: (count: number): Phrase => ({
      id: `📝 Rangkuman ${count} pesan terakhir:`,
      en: `📝 The last ${count === 1 ? 'message' : `${count} messages`} in short:`,
    }),
    onlyNewest: (count: number): Phrase => ({
      id: `📝 Obrolannya panjang, jadi yang kurangkum ${count} pesan terbaru saja.`,
      en: `📝 There was a lot, so this covers only the newest ${count} messages.`,
    }),
    nothing: {
      id: 'Belum ada pesan baru sejak kamu terakhir bicara. Untuk 50 pesan terakhir: /rangkum 50',
      en: 'Nothing new since you last spoke. For the last 50 messages: /summary 50',
      model: 'Nothing new since they last spoke. For earlier messages, call again with last=50.',
    },
    howMany: (most: number): Phrase => ({
      id: `Kirim /rangkum saja, atau dengan jumlah pesan sampai ${most}, misalnya /rangkum 50.`,
      en: `Send /summary alone, or with a number of messages up to ${most}, such as /summary 50.`,
    }),
  },
};
