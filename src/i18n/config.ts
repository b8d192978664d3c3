import type { Phrase } from './phrase.ts';

export const configPhrases = {
  invalidSetting: (name: string, value: string, expects: Phrase, example: string): Phrase => ({
    id: `${name} tidak valid: "${value.slice(0, 80)}". Isinya harus ${expects.id}. Contoh: ${name}=${example}`,
    en: `${name} is invalid: "${value.slice(0, 80)}". It must be ${expects.en}. Example: ${name}=${example}`,
  }),
  samePorts: (port: number): Phrase => ({
    id: `SITE_PORT sama dengan PORT (${port}). Pakai port lain, contohnya SITE_PORT=${port + 1}, atau kosongkan supaya situs ikut port utama.`,
    en: `SITE_PORT is the same as PORT (${port}). Use another port, for example SITE_PORT=${port + 1}, or leave it empty to serve sites on the main port.`,
  }),
  whereToSet: {
    id: 'Ubah pengaturan di tab Startup panel atau di file .env, lalu mulai ulang bot.',
    en: "Change settings on the panel's Startup tab or in the .env file, then restart the bot.",
  },
};
