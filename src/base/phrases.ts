import type { Phrase } from './phrase.ts';

export const OTHER_IMAGE: Phrase = {
  id: 'Di tab Startup panel, pilih Docker Image Node 24, lalu mulai ulang bot.',
  en: "On the panel's Startup tab, choose the Node 24 Docker image, then restart the bot.",
};

export const lifecyclePhrases = {
  // The panel waits for the words "AI-Haikaru ready", so they are the same in both languages.
  ready: (version: string, port: number): Phrase => ({
    id: `AI-Haikaru ready (versi ${version}, port ${port}). Ketik help untuk daftar perintah.`,
    en: `AI-Haikaru ready (version ${version}, port ${port}). Type help for the commands.`,
  }),
  missingAi: (names: readonly string[]): Phrase => ({
    id: `AI belum diatur, jadi bot baru bisa menjalankan perintah seperti /help. Isi ${names.join(' dan ')}, serta AI_API_KEY kalau layanannya butuh key.`,
    en: `No AI is set up, so the bot only runs commands such as /help. Set ${names.join(' and ')}, and AI_API_KEY if the service needs a key.`,
  }),
  missingPublicUrl: (guess: string, port: number): Phrase => ({
    id: `Tautan situs memakai ${guess}, yang mungkin tidak bisa dibuka orang lain. Isi PUBLIC_URL dengan alamat server ini (di panel: tab Network), contohnya PUBLIC_URL=http://node1.example.com:${port}`,
    en: `Site links use ${guess}, which others may not be able to open. Set PUBLIC_URL to this server's address (in a panel: the Network tab), for example PUBLIC_URL=http://node1.example.com:${port}`,
  }),
  useDashboard: {
    id: 'Cara termudah: ketik token di konsol ini, lalu atur semuanya lewat dasbor. Bisa juga lewat tab Startup panel atau file .env, lalu mulai ulang bot.',
    en: "The easiest way: type token in this console and set it all in the dashboard. Or use the panel's Startup tab or the .env file, then restart the bot.",
  },
  sharingNumbers: {
    id: 'SHARE_PHONE_NUMBERS aktif: nomor telepon di dalam pesan ikut terkirim ke layanan AI.',
    en: 'SHARE_PHONE_NUMBERS is on: phone numbers in messages are sent to the AI service.',
  },
  cleanupFailed: {
    id: 'Pembersihan gagal dan akan dicoba lagi besok.',
    en: 'Clean-up failed and will be tried again tomorrow.',
  },
  cannotStart: { id: 'Bot tidak bisa dimulai.', en: 'The bot cannot start.' },
  unexpected: {
    id: 'Ada error tak terduga; bot tetap berjalan.',
    en: 'An unexpected error occurred; the bot keeps running.',
  },
  stopping: { id: 'Mematikan bot…', en: 'Shutting down…' },
  stoppedUncleanly: {
    id: 'Ada pekerjaan yang tidak sempat ditutup; data yang sudah tersimpan tetap aman.',
    en: 'Some work could not be closed in time; what was stored is safe.',
  },
};
