import type { Phrase } from '../../../base/phrase.ts';

export const settingsPhrases = {
  title: { id: 'Pengaturan', en: 'Settings' },
  save: { id: 'Simpan', en: 'Save' },
  saved: { id: 'Tersimpan dan langsung berlaku.', en: 'Saved, and in force now.' },
  unchanged: { id: 'Tidak ada yang diubah.', en: 'There was nothing to save.' },
  changed: (names: readonly string[]): Phrase => ({
    id: `Pengaturan diubah lewat dasbor: ${names.join(', ')}`,
    en: `Settings changed in the dashboard: ${names.join(', ')}`,
  }),
  tokenChanged: {
    id: 'Tersimpan. Karena CONFIG_TOKEN berubah, semua sesi berakhir. Masuk lagi dengan token baru, atau ketik token di konsol.',
    en: 'Saved. CONFIG_TOKEN changed, so every session has ended. Sign in with the new token, or type token in the console.',
  },
  awaitingRestart: (names: readonly string[]): Phrase => ({
    id: `Tersimpan. Mulai ulang bot (di panel: tombol Restart) supaya ini berlaku: ${names.join(', ')}.`,
    en: `Saved. Restart the bot (in a panel: the Restart button) for this to take effect: ${names.join(', ')}.`,
  }),
  needsRestart: { id: 'perlu mulai ulang', en: 'needs a restart' },
  locked: { id: 'terkunci', en: 'locked' },
  whereLocked: {
    id: 'Diatur oleh variabel lingkungan. Ubah atau kosongkan di tab Startup panel, lalu mulai ulang.',
    en: "An environment variable sets it. Change or empty it on the panel's Startup tab, then restart.",
  },
  byDefault: (value: string | undefined): Phrase =>
    value ? { id: `Bawaan (${value})`, en: `Default (${value})` } : { id: 'Tidak dipakai', en: 'Not used' },
  example: (value: string): Phrase => ({ id: `contoh: ${value}`, en: `e.g. ${value}` }),
  presets: { id: 'Pilih penyedia, atau isi alamatnya sendiri', en: 'Pick a provider, or type its address' },
  getKey: { id: 'Ambil API key ↗', en: 'Get an API key ↗' },
  test: { id: 'Tes koneksi', en: 'Test connection' },
  modelsFound: (count: number): Phrase => ({
    id: `Layanan ini punya ${count} model. Kosongkan dan ketuk isian AI_MODEL untuk memilih, lalu tes lagi.`,
    en: `Models that the service offers: ${count}. Empty the AI_MODEL field and tap it to pick one, then test again.`,
  }),
};
