import type { Phrase } from '../../../base/phrase.ts';
import type { ColumnType } from '../types.ts';

export const pagePhrases = {
  kind: { id: 'Catatan bersama', en: 'Shared table' },
  languageName: { id: 'Indonesia', en: 'English' },
  /** Chat apps keep a preview for good, so it holds no figure that would go stale. */
  preview: ({ read, add }: { read: boolean; add: boolean }, columns: string): Phrase => {
    if (read) return { id: `Lihat catatan terbaru: ${columns}.`, en: `See the latest records: ${columns}.` };
    if (add) return { id: `Isi formulirnya: ${columns}.`, en: `Fill in the form: ${columns}.` };
    return { id: 'Catatan bersama sebuah grup.', en: 'A table that a group keeps together.' };
  },
  rowCount: (count: number): Phrase => ({
    id: `${count.toLocaleString('id')} baris`,
    en: `${count.toLocaleString('en')} ${count === 1 ? 'row' : 'rows'}`,
  }),
  updated: (when: string): Phrase => ({ id: `diperbarui ${when}`, en: `updated ${when}` }),
  total: (column: string): Phrase => ({ id: `Total ${column}`, en: `Total ${column}` }),
  onlyMatches: (search: string): Phrase => ({
    id: `Hanya yang cocok dengan “${search}”`,
    en: `Only what matches “${search}”`,
  }),
  search: { id: 'Cari', en: 'Search' },
  searchHint: { id: 'Cari nama atau kata', en: 'Search for a name or word' },
  showAll: { id: 'Lihat semua', en: 'Show all' },
  newestFirst: { id: 'Terbaru dulu', en: 'Newest first' },
  oldestFirst: { id: 'Terlama dulu', en: 'Oldest first' },
  added: { id: 'Dicatat', en: 'Added' },
  by: { id: 'oleh', en: 'by' },
  empty: { id: 'Belum ada yang dicatat.', en: 'Nothing has been added yet.' },
  noMatch: { id: 'Tidak ada yang cocok. Coba kata lain.', en: 'Nothing matches. Try another word.' },
  previous: { id: 'Sebelumnya', en: 'Previous' },
  next: { id: 'Berikutnya', en: 'Next' },
  position: (page: number, pages: number): Phrase => ({ id: `${page} dari ${pages}`, en: `${page} of ${pages}` }),
  hidden: {
    members: {
      id: 'Isi tabel ini hanya bisa dilihat anggota grup.',
      en: 'Only members of the group can see these rows.',
    },
    keepers: { id: 'Isi tabel ini hanya bisa dilihat pengurusnya.', en: 'Only its keepers can see these rows.' },
  },
  addCommand: { id: '/tabel tambah', en: '/table add' },
  addInChat: {
    members: { id: 'Anggota grup bisa menambah lewat chat:', en: 'Members of the group add rows in the chat:' },
    keepers: { id: 'Pengurusnya bisa menambah lewat chat:', en: 'Its keepers add rows in the chat:' },
  },

  add: { id: 'Tambah catatan', en: 'Add a row' },
  signIn: { id: 'Masuk', en: 'Sign in' },
  signInToUse: { id: 'Anggota grup? Masuk lewat WhatsApp', en: 'In the group? Sign in through WhatsApp' },
  ownRows: { id: 'Catatanmu', en: 'Your rows' },
  allRows: { id: 'Semua catatan', en: 'All rows' },
  edit: { id: 'Ubah', en: 'Change' },
  editing: (number: number): Phrase => ({ id: `Ubah baris ${number}`, en: `Change row ${number}` }),
  remove: { id: 'Hapus baris ini', en: 'Remove this row' },
  cancel: { id: 'Batal', en: 'Cancel' },
  save: { id: 'Simpan', en: 'Save' },
  examples: {
    text: { id: '', en: '' },
    number: { id: 'mis. 12 atau 2,5', en: 'such as 12 or 2.5' },
    money: { id: 'mis. 15.000 atau 20rb', en: 'such as 15000 or 20k' },
    date: { id: 'mis. hari ini, kemarin, 17/8', en: 'such as today or 17 Aug' },
    person: { id: 'Nama anggota grup', en: "A member's name" },
  } satisfies Record<Exclude<ColumnType, 'yesno'>, Phrase>,
  isPublic: {
    id: 'Yang kamu isi bisa dilihat siapa pun yang punya link ini.',
    en: 'Anyone who has this link can see what you enter.',
  },
  saved: { id: 'Sudah tersimpan. Terima kasih!', en: 'Saved. Thank you!' },
  seeFields: {
    id: 'Belum tersimpan. Perbaiki isian yang ditandai, lalu simpan lagi.',
    en: 'Not saved yet. Correct the marked fields, then save again.',
  },
  closed: {
    id: 'Tidak tersimpan, karena kamu tidak bisa mengisi tabel ini. Masuk dulu, atau hubungi pengurusnya.',
    en: 'Not saved, because you may not write to this table. Sign in, or ask one of its keepers.',
  },
  busy: {
    id: 'Sedang ramai. Muat ulang halaman ini sebentar lagi.',
    en: 'It is busy here. Load this page again in a moment.',
  },
};
