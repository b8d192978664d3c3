import type { Phrase } from '../../../base/phrase.ts';
import { workspacePagePhrases as workspaces } from './workspaces.ts';

export const tablePagePhrases = {
  title: { id: 'Tabel', en: 'Tables' },
  hint: { id: 'Nama, grup, link', en: 'Name, group or link' },
  filters: {
    all: workspaces.filters.all,
    published: workspaces.filters.published,
    takenDown: workspaces.filters.takenDown,
    deleted: workspaces.filters.deleted,
  },
  none: {
    id: 'Belum ada tabel. Anggota membuatnya dengan /table new, atau dengan meminta bot mencatat kas, arisan atau daftar lain.',
    en: 'No tables yet. Members make one with /table new, or by asking the bot to keep a fund or another list.',
  },
  rowCount: (count: number): Phrase => ({
    id: `${count.toLocaleString('id')} baris`,
    en: `${count.toLocaleString('en')} ${count === 1 ? 'row' : 'rows'}`,
  }),
  personal: workspaces.personal,
  lastChanged: (time: number, timeZone: string): Phrase => ({
    id: `Terakhir diubah ${new Date(time).toLocaleDateString('id-ID', { timeZone, dateStyle: 'medium' })}.`,
    en: `Last changed ${new Date(time).toLocaleDateString('en-GB', { timeZone, dateStyle: 'medium' })}.`,
  }),
  help: {
    id: 'Tabel yang diturunkan langsung tertutup untuk semua halaman sampai kamu izinkan lagi. Di chat, tabelnya tetap bisa dipakai.',
    en: 'A table that is taken down is closed to every page at once, until you allow it again. It keeps working in its chat.',
  },
  findGroup: { id: 'Lihat grupnya', en: 'Show its group' },
  findCreator: workspaces.findCreator,
  confirm: {
    id: 'Turunkan halaman ini? Link-nya langsung mati, tapi isi tabelnya tetap ada.',
    en: 'Take this page down? Its link stops working at once, and its rows stay.',
  },
  buttons: { 'take-down': { id: 'Turunkan halaman', en: 'Take down' }, allow: workspaces.buttons.allow },
  forbid: workspaces.forbid,
  done: {
    'take-down': {
      id: 'Halamannya tertutup dan tidak bisa diterbitkan anggota.',
      en: 'The page is closed, and members cannot publish it.',
    },
    allow: workspaces.done.allow,
  },
};
