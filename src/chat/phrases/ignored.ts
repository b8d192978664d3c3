import { joinPhrases, type Phrase, verbatim } from '../../base/phrase.ts';
import { formatMoment } from '../../base/time.ts';
import type { Ignored, IgnoreReason } from '../ignored.ts';

export const IGNORE_REASONS: Record<IgnoreReason, Phrase> = {
  'own-message': { id: 'dikirim dari nomor bot sendiri', en: "sent from the bot's own number" },
  'not-a-chat': { id: 'status, saluran atau siaran', en: 'a status, a channel or a broadcast' },
  'nothing-to-read': { id: 'tidak ada isi yang bisa dibaca', en: 'nothing that the bot can read' },
  'view-once': { id: 'pesan sekali lihat, tidak pernah dibuka', en: 'a view-once message, which is never opened' },
  undecryptable: {
    id: 'gagal didekripsi; mungkin nanti dikirim ulang',
    en: 'could not be decrypted; it may come again',
  },
  'same-album': { id: 'satu album cukup dijawab sekali', en: 'an album gets one answer' },
  'not-addressed': { id: 'bukan untuk bot (lihat /help trigger)', en: 'not meant for the bot (see /help trigger)' },
  muted: { id: 'bot dibisukan di sana (/unmute)', en: 'the bot is muted there (/unmute)' },
  blocked: { id: 'pengirimnya diblokir (/unblock)', en: 'the sender is blocked (/unblock)' },
  'too-old': { id: 'sudah terlalu lama saat tiba (BACKLOG_MINUTES)', en: 'too old when it arrived (BACKLOG_MINUTES)' },
  'group-not-admitted': { id: 'grupnya belum diizinkan (/groups)', en: 'the group is not admitted (/groups)' },
  stranger: {
    id: 'pengirimnya tidak ada di grup yang diizinkan (WHO_MAY_USE)',
    en: 'the sender is in no admitted group (WHO_MAY_USE)',
  },
  'admission-unknown': {
    id: 'WhatsApp tidak memberi tahu siapa anggota grupnya',
    en: 'WhatsApp did not say who is in the group',
  },
  'bot-loop': {
    id: 'balas-balasan tanpa jeda, mungkin dengan bot lain',
    en: 'an unbroken back and forth, perhaps with another bot',
  },
  flood: { id: 'terlalu banyak permintaan sekaligus', en: 'too many requests at once' },
  cancelled: { id: 'dibatalkan sebelum mulai', en: 'cancelled before it began' },
};

export const ignoredPhrases = {
  about: {
    id: 'pesan terakhir yang tidak dijawab, dan alasannya',
    en: 'the last messages that got no answer, and why',
  },
  none: { id: 'Belum ada pesan yang diabaikan.', en: 'No message has been ignored yet.' },
  line: ({ at, reason, sender, group }: Ignored, timeZone: string): Phrase =>
    joinPhrases(
      [
        formatMoment(at, timeZone),
        sender !== null && verbatim(sender),
        group !== null && verbatim(group),
        IGNORE_REASONS[reason],
      ],
      ' · ',
    ),
};
