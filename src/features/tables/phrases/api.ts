import type { Phrase } from '../../../base/phrase.ts';
import { clip } from '../../../base/text.ts';
import { MAX_NAME_LENGTH } from '../limits.ts';

/** What a site's visitors are told of its tables. */
export const apiPhrases = {
  notAttached: (name: string): Phrase => ({
    id: `Tabel ${clip(name, MAX_NAME_LENGTH)} belum tersambung ke situs ini. Pengurusnya bisa menyambungkannya dengan /tabel sambung.`,
    en: `No table named ${clip(name, MAX_NAME_LENGTH)} is attached to this site. One of its keepers can do that with /table attach.`,
  }),
  signInToAdd: (name: string): Phrase => ({
    id: `Pengunjung tidak bisa mengisi tabel ${name}. Kalau kamu anggota grupnya, masuk dulu lewat WhatsApp.`,
    en: `Visitors may not write to ${name}. If you are a member of its group, sign in through WhatsApp first.`,
  }),
  mayNotAdd: (name: string): Phrase => ({
    id: `Kamu tidak boleh mengisi tabel ${name}. Minta tolong pengurusnya, ya.`,
    en: `You may not write to ${name}. Please ask one of its keepers.`,
  }),
  crowded: (seconds: number): Phrase => ({
    id: `Sedang terlalu banyak yang membuka halaman ini, jadi isinya diperbarui tiap ${seconds} detik.`,
    en: `Too many pages are open just now, so this one is brought up to date every ${seconds} s.`,
  }),
  badForm: { id: 'Isian formulirnya tidak terbaca.', en: 'What the form sent could not be read.' },
  noFiles: { id: 'Tabel tidak bisa menyimpan file.', en: 'A table cannot keep files.' },
  saved: { id: 'Sudah tersimpan. Terima kasih!', en: 'Saved. Thank you!' },
  toSite: { id: 'Kembali ke situs', en: 'Back to the site' },
  notSaved: { id: 'Belum tersimpan', en: 'Not saved' },
  goBack: {
    id: 'Tekan tombol kembali untuk membuka formulirnya lagi.',
    en: "Use your browser's back button to return to the form.",
  },
};
