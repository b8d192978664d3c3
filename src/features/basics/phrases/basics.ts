import type { Settings } from '../../../base/config/settings.ts';
import { type Phrase, verbatim } from '../../../base/phrase.ts';
import { formatMoment } from '../../../base/time.ts';

export const basicPhrases = {
  ping: { id: 'cek aku masih aktif', en: 'check that I am here' },
  infoAbout: { id: 'tentang aku dan datamu', en: 'about me and your data' },
  info: (
    name: string,
    version: string,
    zone: string,
    { MEDIA_RETENTION_DAYS: days, SHARE_PHONE_NUMBERS: shared }: Settings,
  ): Phrase => ({
    id: `Aku ${name}, bot AI (AI-Haikaru ${version}). Zona waktu chat ini: ${zone}.
Pesan di chat ini aku simpan, dan fotonya selama ${days} hari. Saat aku menjawab, sebagian obrolan dikirim ke layanan AI, ${shared ? 'termasuk' : 'tanpa'} nomor telepon di dalam teksnya.
Lihat yang aku ingat dengan /memory, atau hapus datamu dengan /forget me.`,
    en: `I'm ${name}, an AI bot (AI-Haikaru ${version}). This chat's time zone: ${zone}.
I keep this chat's messages, and its photos for ${days} days. When I answer, part of the chat goes to an AI service, ${shared ? 'with' : 'without'} the phone numbers in its text.
See what I remember with /memory, or erase your data with /forget me.`,
  }),
  languageAbout: { id: 'bahasa chat ini', en: "this chat's language" },
  languageUsage: {
    syntax: verbatim('/language id|en'),
    about: { id: 'ganti bahasa; di grup khusus admin', en: 'change it; in a group, admins only' },
  },
  language: {
    id: 'Di chat ini aku pakai bahasa Indonesia. For English: /language en',
    en: 'In this chat I speak English. Untuk bahasa Indonesia: /language id',
  },
  zoneAbout: { id: 'zona waktu chat ini', en: "this chat's time zone" },
  zoneUsage: {
    syntax: { id: '/zona <WIB|WITA|WIT|Asia/Tokyo>', en: '/timezone <WIB|WITA|WIT|Asia/Tokyo>' },
    about: {
      id: 'untuk pengingat baru dan jam program; di grup khusus admin',
      en: 'for new reminders and the clock of programs; in a group, admins only',
    },
  },
  badZone: {
    id: 'Zona waktu itu nggak aku kenal. Pakai WIB, WITA, WIT, atau nama seperti Asia/Tokyo.',
    en: "I don't know that time zone. Use WIB, WITA, WIT, or a name such as Asia/Tokyo.",
  },
  zone: (zone: string, now: number): Phrase => ({
    id: `Zona waktu chat ini ${zone}; sekarang ${formatMoment(now, zone).id}.`,
    en: `This chat's time zone is ${zone}; it is now ${formatMoment(now, zone).en}.`,
  }),
};
