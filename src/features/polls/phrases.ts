import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';

const POLL_EXAMPLE: Phrase = { id: '/poll Makan apa? | Bakso | Soto', en: '/poll Lunch? | Noodles | Soup' };

export const pollPhrases = {
  about: { id: 'bikin polling, atau lihat hasilnya', en: 'start a poll, or see its votes' },
  example: POLL_EXAMPLE,
  usage: [
    {
      syntax: { id: '/poll <pertanyaan> | <pilihan> | <pilihan>', en: '/poll <question> | <option> | <option>' },
      about: { id: '2 sampai 12 pilihan; boleh juga satu per baris', en: '2 to 12 options; one to a line works too' },
    },
    {
      syntax: verbatim('/poll multi …'),
      about: { id: 'boleh memilih lebih dari satu', en: 'voters may choose several' },
    },
    {
      syntax: { id: '/poll … | tutup: besok jam 7', en: '/poll … | closes: tomorrow 07:00' },
      about: { id: 'hasilnya diumumkan pada waktu itu', en: 'the result is posted at that time' },
    },
    {
      syntax: { id: '/poll hasil [kata]', en: '/poll results [words]' },
      about: {
        id: 'siapa pilih apa dan siapa yang belum, di polling terbaru, yang dibalas, atau yang memuat kata itu',
        en: 'who chose what and who has not voted, in the newest poll, the quoted one, or one with those words',
      },
    },
  ],
  how: {
    id: `Polling perlu pertanyaan dan minimal 2 pilihan. Contoh: ${POLL_EXAMPLE.id}`,
    en: `A poll needs a question and at least 2 options. For example: ${POLL_EXAMPLE.en}`,
    model: 'A poll needs a question and at least 2 options. To read votes, pass results=true.',
  },
  longQuestion: (most: number): Phrase => ({
    id: `Pertanyaannya kepanjangan. Pendekkan jadi paling banyak ${most} karakter, ya.`,
    en: `The question is too long. Shorten it to at most ${most} characters.`,
  }),
  manyOptions: (count: number, most: number): Phrase => ({
    id: `Ada ${count} pilihan, padahal WhatsApp cuma muat ${most}. Kurangi, atau bagi jadi dua polling.`,
    en: `That is ${count} options, and WhatsApp takes ${most}. Drop some, or make two polls.`,
  }),
  longOption: (number: number, most: number): Phrase => ({
    id: `Pilihan ke-${number} kepanjangan. Pendekkan jadi paling banyak ${most} karakter, ya.`,
    en: `Option ${number} is too long. Shorten it to at most ${most} characters.`,
  }),
  twice: (option: string): Phrase => ({
    id: `Pilihan "${option}" muncul dua kali. Hapus salah satunya, ya.`,
    en: `The option "${option}" is there twice. Remove one of them.`,
  }),
  enough: (most: number): Phrase => ({
    id: `Paling banyak ${most} polling sekali minta. Minta lagi untuk sisanya.`,
    en: `At most ${most} polls for one request. Ask again for the rest.`,
  }),

  closesOnce: {
    id: 'Polling cuma bisa ditutup sekali. Sebut satu waktu, misalnya "besok jam 7".',
    en: 'A poll closes only once. Name one time, such as "tomorrow 07:00".',
  },
  manyClosing: (most: number): Phrase => ({
    id: `Sudah ada ${most} polling yang menunggu ditutup di sini. Tunggu salah satunya selesai, atau buat tanpa waktu tutup.`,
    en: `${most} polls here are waiting to close. Wait for one to end, or leave the closing time out.`,
  }),
  closes: (when: Phrase): Phrase => ({
    id: `Polling ditutup ${when.id}, lalu hasilnya aku umumkan.`,
    en: `The poll closes on ${when.en}, and I will post the result then.`,
  }),
  closed: (when: Phrase): Phrase => ({
    id: `Polling ditutup ${when.id}. Suara setelah itu tidak dihitung.`,
    en: `The poll closed on ${when.en}. Later votes do not count.`,
  }),
  none: {
    id: `Belum ada polling di chat ini. Buat dulu, misalnya: ${POLL_EXAMPLE.id}`,
    en: `There is no poll in this chat yet. Start one, such as: ${POLL_EXAMPLE.en}`,
    model: 'There is no poll in this chat.',
  },
  unseen: {
    id: 'Polling itu tidak ada di catatanku, jadi suaranya tidak bisa kubaca. Buat polling baru, ya.',
    en: 'I have no record of that poll, so I cannot read its votes. Start a new one.',
  },
  noMatch: (questions: readonly string[]): Phrase =>
    joinPhrases([
      { id: 'Tidak ada polling dengan kata itu. Yang terbaru:', en: 'No poll has those words. The newest are:' },
      ...questions.map((question) => verbatim(`- ${question}`)),
    ]),
  badChoice: (options: number, multiple: boolean): Phrase => ({
    id: `Pilih ${multiple ? 'nomor' : 'satu nomor'} dari 1 sampai ${options}.`,
    en: `Choose ${multiple ? 'numbers' : 'one number'} from 1 to ${options}.`,
  }),

  voters: (count: number): Phrase =>
    count === 0
      ? { id: 'Belum ada yang memilih.', en: 'Nobody has voted.' }
      : { id: `${count} orang sudah memilih.`, en: `${count} ${count === 1 ? 'person has' : 'people have'} voted.` },
  notVoted: (count: number): Phrase => ({ id: `Belum memilih (${count})`, en: `Not voted (${count})` }),
  everyoneVoted: { id: 'Semua anggota sudah memilih.', en: 'Every member has voted.' },
  membersUnknown: {
    id: 'Daftar anggota sedang tidak bisa diambil, jadi aku belum tahu siapa yang belum memilih.',
    en: 'The list of members is unavailable right now, so I cannot tell who has not voted.',
  },
  unreadable: (count: number): Phrase => ({
    id: `Suaranya tidak terbaca, coba pilih ulang (${count})`,
    en: `Vote could not be read, and should be cast again (${count})`,
  }),
  unnamed: (count: number): Phrase => ({
    id: `${count} yang namanya belum kukenal`,
    en: `${count} with no known name yet`,
  }),
  more: (count: number): Phrase => ({ id: `${count} lainnya`, en: `${count} more` }),
  closingFailed: {
    id: 'Hasil sebuah polling gagal dikirim dan akan dicoba lagi.',
    en: 'The result of a poll could not be posted and will be tried again.',
  },
};
