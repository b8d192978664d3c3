import type { Phrase } from '../base/phrase.ts';
import type { Tier } from './types.ts';

export const sandboxPhrases = {
  busy: {
    id: 'Aku lagi sibuk: banyak program yang antre. Coba lagi sebentar lagi ya.',
    en: 'I am busy: too many programs are waiting. Try again in a moment.',
  },
  cannotConfine: {
    id: 'Kode nggak bisa dijalankan, karena sandbox di server ini gagal diuji. Minta operator memeriksa konsolnya ya.',
    en: "Code cannot be run, because this server's sandbox failed its self-test. Ask the operator to check the console.",
  },
  ownersOnly: (tier: Tier, needed: Tier): Phrase => ({
    id: `Di server ini cuma pemilik bot yang boleh menjalankan kode: sandbox-nya "${tier}", padahal RUN_MIN_TIER meminta "${needed}". Menulis file dan menerbitkan situs tetap bisa.`,
    en: `Only the bot's owners may run code on this server: its sandbox is "${tier}", and RUN_MIN_TIER asks for "${needed}". Writing files and publishing sites still work.`,
  }),
  badRequest: {
    id: 'Bot nggak paham permintaan ini. Pakai modul haikaru, ya.',
    en: 'The bot does not understand this request. Use the haikaru module.',
  },
  requestTooLarge: (kilobytes: number): Phrase => ({
    id: `Satu permintaan ke bot paling besar ${kilobytes} KB. Kirim lebih sedikit, ya.`,
    en: `A request to the bot holds at most ${kilobytes} KB. Send less at a time.`,
  }),
  tooManyRequests: (most: number): Phrase => ({
    id: `Sekali jalan, program paling banyak mengirim ${most} permintaan ke bot. Lanjutkan sisanya dengan menjalankannya lagi.`,
    en: `A program may ask the bot ${most} times in one run. Do the rest in another run.`,
  }),
  tierFailed: (tier: Tier, reason: string): Phrase => ({
    id: `Sandbox "${tier}" tidak bisa dipakai di server ini (${reason}).`,
    en: `The "${tier}" sandbox does not work on this server (${reason}).`,
  }),
  pythonFailed: (reason: string): Phrase => ({
    id: `python3 di server ini tidak bisa dikurung, jadi Python dijalankan dengan Pyodide (${reason}).`,
    en: `This server's python3 cannot be confined, so Python runs on Pyodide (${reason}).`,
  }),
  tiers: {
    full: {
      id: 'kernel menjauhkan kode anggota dari file bot, jaringan dan proses lain',
      en: "the kernel keeps members' code from the bot's files, the network and other processes",
    },
    partial: {
      id: 'jaringan dan proses lain tertutup, tapi tanpa Landlock file bot hanya dijaga permission model milik Node, yang bisa punya celah. Isi RUN_MIN_TIER=full supaya hanya pemilik yang boleh menjalankan kode',
      en: "the network and other processes are closed, but without Landlock the bot's files are guarded by Node's permission model alone, which may have holes. Set RUN_MIN_TIER=full to let only owners run code",
    },
    basic: {
      id: 'file hanya dijaga permission model milik Node; kode bisa memakai jaringan dan mengirim sinyal ke bot',
      en: "files are guarded by Node's permission model alone; code can use the network and signal the bot",
    },
    none: { id: 'uji sandbox gagal, jadi kode tidak dijalankan', en: 'the self-test failed, so no code is run' },
  },
};
