import type { Phrase } from '../../base/phrase.ts';

export const sendingPhrases = {
  restricted: {
    id: 'WhatsApp menolak sebuah pesan (463): biasanya nomor bot sedang dibatasi untuk memulai chat pribadi baru. Pesan tidak dikirim ulang, karena itu bisa memperparah pembatasan. Cek WhatsApp di HP bot, dan pakai grup dulu.',
    en: "WhatsApp refused a message (463): usually the bot's number is restricted from starting new private chats. It is not sent again, since that can make the restriction worse. Check WhatsApp on the bot's phone, and use groups for now.",
  },
  rejected: (code: string): Phrase => ({
    id: `WhatsApp menolak sebuah pesan (${code}), dan pesan itu tidak dikirim ulang. Cek apakah bot masih anggota grupnya dan boleh mengirim pesan di sana.`,
    en: `WhatsApp refused a message (${code}), and it is not sent again. Check that the bot is still in the group and may write there.`,
  }),
  unconfirmed: {
    id: 'WhatsApp belum mengonfirmasi sebuah pesan. Pesannya tetap disimpan dan akan dikirim lagi.',
    en: 'WhatsApp has not confirmed a message. It stays stored and will be sent again.',
  },
  notKept: {
    id: 'Salinan pesan terkirim gagal disimpan. Cek sisa ruang disk.',
    en: 'The copy of a sent message could not be stored. Check the free disk space.',
  },
  repeated: (problem: Phrase, times: number): Phrase => ({
    id: `${problem.id} (Terjadi ${times} kali sejak laporan terakhir.)`,
    en: `${problem.en} (${times} times since the last report.)`,
  }),
  cutShort: {
    id: '(Kepanjangan, jadi kupotong di sini. Minta sebagai file kalau perlu lengkapnya.)',
    en: '(That was too long, so I cut it here. Ask for it as a file if you need all of it.)',
  },
  lostForWords: {
    id: 'Hmm, aku kebanyakan mikir sampai lupa jawab. Coba tanya lagi ya.',
    en: 'Hmm, I thought so hard that I forgot to answer. Please ask again.',
  },
};
