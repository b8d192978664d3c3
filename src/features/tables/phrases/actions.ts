import type { Language, Phrase } from '../../../base/phrase.ts';
import { clip, withoutLastDigits } from '../../../base/text.ts';
import type { Audience, Change, ColumnType, NewColumn, Table } from '../types.ts';

export const inEach = (say: (language: Language) => string): Phrase => ({ id: say('id'), en: say('en') });

/** As `/table new` takes it. */
export const asTyped = ({ name, type }: NewColumn): string =>
  `${/^[\p{L}\p{N}_-]+$/u.test(name) ? name : JSON.stringify(name)}:${type}`;

const quoted = (typed: string): string => `"${typed.length > 60 ? `${withoutLastDigits(clip(typed, 60))}…` : typed}"`;
const namesOf = ({ columns }: Table, separator: string): string => columns.map(({ name }) => name).join(separator);
const rows = (count: number): Phrase => ({
  id: `${count.toLocaleString('id')} baris`,
  en: `${count.toLocaleString('en')} ${count === 1 ? 'row' : 'rows'}`,
});
const labelled =
  (label: Phrase) =>
  (text: Phrase): Phrase =>
    inEach((language) => `${label[language]} ${text[language]}`);

const TYPES: Readonly<Record<ColumnType, string>> = {
  text: 'teks',
  number: 'angka',
  money: 'uang',
  date: 'tanggal',
  yesno: 'yatidak',
  person: 'orang',
};
const typed = ({ name, type }: NewColumn): Phrase => ({ id: `${name} (${TYPES[type]})`, en: `${name} (${type})` });
export const typedColumns = ({ columns }: { readonly columns: readonly NewColumn[] }): Phrase =>
  inEach((language) => columns.map((column) => typed(column)[language]).join(', '));

const AUDIENCES: Readonly<Record<Audience, Phrase>> = {
  keepers: { id: 'pengurus saja', en: 'keepers only' },
  members: { id: 'anggota chat ini', en: "this chat's members" },
  anyone: { id: 'anggota dan siapa pun yang punya link-nya', en: 'members and anyone with its link' },
};
const PAGED = { show: 'lihat', sum: 'total', missing: 'belum', history: 'riwayat' };

export const commandPhrases = {
  about: { id: 'catatan bersama: kas, arisan, piket, pesanan', en: 'shared records: a fund, a roster, orders' },
  writeItAs: (syntax: Phrase): Phrase => ({ id: `Tulis begini: ${syntax.id}`, en: `Write it as: ${syntax.en}` }),
  unknownVerb: (word: string, verbs: readonly [string, { also: readonly string[] }][]): Phrase => ({
    id: `Nggak ada perintah ${quoted(word)}. Sesudah /tabel, tulis salah satu: ${verbs.map(([key, { also }]) => (key === 'help' ? 'bantuan' : (also[0] ?? key))).join(', ')}.`,
    en: `There is no command ${quoted(word)}. After /table comes one of: ${verbs.map(([key]) => key).join(', ')}.`,
    model: `There is no command ${quoted(word)}. Begin with one of: ${verbs.map(([key]) => key).join(', ')}.`,
  }),
  unknownType: (word: string, types: readonly ColumnType[]): Phrase => ({
    id: `Nggak ada jenis kolom ${quoted(word)}. Pilih: ${types.map((type) => TYPES[type]).join(', ')}.`,
    en: `There is no column type ${quoted(word)}. Choose from: ${types.join(', ')}.`,
  }),
  filters: {
    id: '\nSaringan berisi syarat dan periode, misalnya: lunas=belum jumlah>=10rb nama~ani bulan ini',
    en: '\nA filter holds conditions and a period, such as: paid=no amount>=10000 name~ani this month',
  },
};

export const tablesPhrases = {
  howToStart: {
    id: 'Sebutkan nama tabel dan kolomnya, misalnya: /tabel baru kas nama:orang jumlah:uang tanggal:tanggal',
    en: 'Give a name and columns, such as: /table new fund name:person amount:money day:date',
    model: 'Give a name and columns, such as: table(command=new fund name:person amount:money day:date)',
  },
  created: (table: Table): Phrase => ({
    id: `Tabel "${table.name}" sudah dibuat, dan kamu pengurusnya. Kolom: ${typedColumns(table).id}.`,
    en: `Started the table "${table.name}", with you as its keeper. Columns: ${typedColumns(table).en}.`,
  }),
  none: { id: 'Belum ada tabel di sini.', en: 'There are no tables here yet.' },
  here: { id: 'Tabel di chat ini:', en: "This chat's tables:" },
  listed: (table: Table): Phrase =>
    inEach((language) => {
      const names = table.columns.slice(0, 5).map(({ name }) => name);
      const more = table.columns.length > names.length ? ', …' : '';
      return `- ${table.name} (${rows(table.rowCount)[language]}): ${names.join(', ')}${more}`;
    }),
  restorable: (names: readonly string[]): Phrase => ({
    id: `Sudah dihapus, masih bisa dikembalikan dengan /tabel pulihkan: ${names.join(', ')}`,
    en: `Deleted, for /table restore: ${names.join(', ')}`,
    model: `Deleted, for table(command=restore): ${names.join(', ')}`,
  }),
  columns: (table: Table): Phrase => labelled({ id: 'Kolom:', en: 'Columns:' })(typedColumns(table)),
  keepers: (names: readonly string[]): Phrase => ({
    id: `Pengurus: ${[...names, 'admin chat ini'].join(', ')}`,
    en: `Keepers: ${[...names, "this chat's admins"].join(', ')}`,
  }),
  noFile: {
    id: 'Kirim file CSV atau Excel dengan perintah ini sebagai keterangannya, atau balas file itu.',
    en: 'Send a CSV or Excel file with this command as its caption, or reply to one.',
    model: 'No such file is in this chat. Ask for a CSV or Excel file, or name one: import <name> #12.',
  },
  sent: (file: string): Phrase => ({ id: `${file} sudah dikirim.`, en: `Sent ${file}.` }),
  deleted: ({ name, rowCount }: Table, days: number): Phrase => ({
    id: `Tabel "${name}" (${rows(rowCount).id}) sudah dihapus. Dalam ${days} hari masih bisa dikembalikan: /tabel pulihkan ${name}`,
    en: `Deleted the table "${name}" (${rows(rowCount).en}). For ${days} days it can come back: /table restore ${name}`,
  }),
  restored: ({ name, rowCount }: Table): Phrase => ({
    id: `Tabel "${name}" (${rows(rowCount).id}) sudah kembali. Halamannya masih tertutup.`,
    en: `The table "${name}" (${rows(rowCount).en}) is back. Its page is closed.`,
  }),
};

export const readingPhrases = {
  rows,
  heading: (name: string, what: Phrase, filter?: Phrase): Phrase =>
    inEach((language) => `${name}${filter ? ` (${filter[language]})` : ''}: ${what[language]}`),
  ownOnly: {
    id: 'Kamu cuma boleh melihat baris yang kamu tambahkan.',
    en: 'You may see only the rows that you added.',
  },
  howToAdd: (table: Table): Phrase => ({
    id: `Isi dengan: /tabel tambah ${table.name} ${namesOf(table, ' | ')}`,
    en: `Add a row with: /table add ${table.name} ${namesOf(table, ' | ')}`,
  }),
  total: labelled({ id: 'Total', en: 'Total' }),
  group: (key: Phrase, sums: Phrase | false, count: number): Phrase =>
    inEach((language) => `- ${key[language]}: ${sums ? `${sums[language]} (${count}×)` : count}`),
  moreGroups: (count: number): Phrase => ({
    id: `${count} kelompok lain nggak ditampilkan, tapi ikut dihitung. Pakai saringan untuk melihatnya.`,
    en: `${count} more groups are counted but not listed. Use a filter to see them.`,
  }),
  lacking: (count: number, of: number): Phrase =>
    count === 0
      ? { id: `semua ${of} anggota sudah punya baris`, en: `all ${of} members have a row` }
      : { id: `${count} dari ${of} anggota belum punya baris`, en: `no row for ${count} of ${of} members` },
  unnamed: (count: number): Phrase => ({
    id: `- ${count} anggota yang namanya belum aku tahu`,
    en: `- ${count} whose names are not known yet`,
  }),
  byAuthor: { id: 'Ini dilihat dari siapa yang menambahkan barisnya.', en: 'This goes by who added each row.' },
  unmatched: (count: number): Phrase => ({
    id: `Ada ${rows(count).id} yang nggak jelas milik anggota mana, jadi nggak dihitung.`,
    en: `Not counted, for naming no single member: ${rows(count).en}.`,
  }),
  stamp: (who: Phrase, when: Phrase): Phrase => ({ id: `oleh ${who.id}, ${when.id}`, en: `by ${who.en}, ${when.en}` }),
  history: (name: string): Phrase => ({
    id: `Riwayat "${name}", dari yang terbaru:`,
    en: `History of "${name}", newest first:`,
  }),
  entry: ({ number, via, undoes, isUndone }: Change, stamp: Phrase): Phrase => ({
    id: `Perubahan ${number} ${stamp.id}${via === 'page' ? ', lewat halaman' : ''}${undoes ? `, membatalkan ${undoes}` : ''}${isUndone ? ' (dibatalkan)' : ''}`,
    en: `Change ${number} ${stamp.en}${via === 'page' ? ', on a page' : ''}${undoes ? `, undoing ${undoes}` : ''}${isUndone ? ' (undone)' : ''}`,
  }),
  noChanges: (name: string): Phrase => ({
    id: `Nggak ada perubahan "${name}" yang bisa ditampilkan.`,
    en: `There are no changes of "${name}" to show.`,
  }),
  page: (page: number, pages: number): Phrase => ({
    id: `Halaman ${page} dari ${pages}.`,
    en: `Page ${page} of ${pages}.`,
  }),
  next: (verb: keyof typeof PAGED, name: string, asked: string, page: number): Phrase => ({
    id: `Lanjut: /tabel ${PAGED[verb]} ${name} ${asked && `${asked} hal `}${page}`,
    en: `Next: /table ${verb} ${name} ${asked && `${asked} page `}${page}`,
    model: `Next: table(command=${verb} ${name} ${asked && `${asked} page `}${page})`,
  }),
  lastPage: (pages: number): Phrase => ({ id: `Halamannya cuma sampai ${pages}.`, en: `The last page is ${pages}.` }),
  tooLong: (most: number): Phrase => ({
    id: `Saringannya kepanjangan. Paling banyak ${most} karakter.`,
    en: `That filter is too long. Use at most ${most} characters.`,
  }),
  notUnderstood: (words: string, table: Table): Phrase => ({
    id: `${quoted(words)} bukan kolom, syarat (kolom=isi) atau periode (bulan ini). Kolomnya: ${namesOf(table, ', ')}.`,
    en: `${quoted(words)} is no column, condition (column=value) or period (this month). The columns: ${namesOf(table, ', ')}.`,
  }),
};

export const changePhrases = {
  heading: (name: string, undoes: number | undefined): Phrase => ({
    id: `✅ ${name}:${undoes ? ` perubahan ${undoes} dibatalkan.` : ''}`,
    en: `✅ ${name}:${undoes ? ` change ${undoes} is undone.` : ''}`,
  }),
  added: labelled({ id: 'ditambah', en: 'added' }),
  changed: labelled({ id: 'diubah', en: 'changed' }),
  removed: labelled({ id: 'dihapus', en: 'removed' }),
  was: (cells: Phrase): Phrase => ({ id: `(tadinya ${cells.id})`, en: `(was ${cells.en})` }),
  moreRows: (count: number): Phrase => ({ id: `dan ${count} baris lagi`, en: `and ${count} more` }),
  columnAdded: (column: NewColumn): Phrase => ({
    id: `kolom ${typed(column).id} ditambah`,
    en: `added the column ${typed(column).en}`,
  }),
  columnRenamed: (old: string, name: string): Phrase => ({
    id: `kolom "${old}" diganti jadi "${name}"`,
    en: `renamed the column "${old}" to "${name}"`,
  }),
  columnRemoved: (name: string): Phrase => ({ id: `kolom "${name}" dihapus`, en: `removed the column "${name}"` }),
  howToUndo: (name: string): Phrase => ({
    id: `Salah? /tabel batal ${name}`,
    en: `A mistake? /table undo ${name}`,
    model: `A mistake? table(command=undo ${name})`,
  }),
  addWhat: (table: Table): Phrase => ({
    id: `Tulis isinya berurutan (/tabel tambah ${table.name} ${namesOf(table, ' | ')}), atau semuanya sebagai kolom=isi.`,
    en: `Give the values in order (/table add ${table.name} ${namesOf(table, ' | ')}), or all as column=value.`,
  }),
  noBars: (table: Table, line: string): Phrase => ({
    id: `${quoted(line)} kelihatannya isi beberapa kolom. Pisahkan dengan tanda |, begini: /tabel tambah ${table.name} ${namesOf(table, ' | ')}\nKalau memang satu isian, akhiri dengan |.`,
    en: `${quoted(line)} looks like several values. Put | between them: /table add ${table.name} ${namesOf(table, ' | ')}\nIf it is one value, end it with |.`,
  }),
  inLine: (line: number, reason: Phrase): Phrase => ({
    id: `Semuanya belum disimpan, karena baris ke-${line}: ${reason.id}`,
    en: `No row was stored, because of line ${line}: ${reason.en}`,
  }),
  tooManyRows: (most: number): Phrase => ({
    id: `Satu perintah paling banyak ${most} baris. Bagi jadi beberapa perintah, ya.`,
    en: `One command takes at most ${most} rows. Please split it.`,
  }),
  oneColumn: {
    id: 'Tambah kolom satu per satu. Nama yang pakai spasi ditulis dalam tanda kutip: "harga satuan":uang',
    en: 'Add one column at a time. A name with spaces goes in quotes: "unit price":money',
  },
};

const rights = ({ read, add }: Table): Phrase => ({
  id: `Boleh membaca: ${AUDIENCES[read].id}. Boleh menambah: ${AUDIENCES[add].id}.`,
  en: `May read: ${AUDIENCES[read].en}. May add: ${AUDIENCES[add].en}.`,
});
const about = (name: string, news: Phrase): Phrase =>
  labelled({ id: `Tabel "${name}":`, en: `Table "${name}":` })(news);

export const sharingPhrases = {
  about,
  rights,
  allowed: (table: Table): Phrase => about(table.name, rights(table)),
  keeps: (table: string, name: string): Phrase => ({
    id: `${name} sekarang pengurus tabel "${table}".`,
    en: `${name} is now a keeper of "${table}".`,
  }),
  keepsNoMore: (table: string, name: string): Phrase => ({
    id: `${name} nggak ada lagi di daftar pengurus "${table}". Admin grup tetap selalu jadi pengurus.`,
    en: `${name} is no longer named as a keeper of "${table}". The group's admins always are.`,
  }),
  notFor: (name: string, reason: Phrase): Phrase => inEach((language) => `${name}: ${reason[language]}`),
  notify: {
    on: { id: 'Baris baru dari halamannya diumumkan di sini.', en: 'New rows from its page are announced here.' },
    off: { id: 'Baris dari halamannya nggak diumumkan.', en: 'Rows from its page are not announced.' },
  },
  once: {
    on: { id: 'Tiap orang cuma boleh menambah satu baris.', en: 'Each person may add one row.' },
    off: { id: 'Tiap orang boleh menambah banyak baris.', en: 'Each person may add any number of rows.' },
  },
  published: (name: string, url: string): Phrase => ({
    id: `Halaman tabel "${name}" sudah terbit: ${url}`,
    en: `The page of "${name}" is published: ${url}`,
  }),
  pageShowsRows: {
    id: 'Siapa pun yang punya link ini bisa membaca isinya.',
    en: 'Anyone with this link can read its rows.',
  },
  pageHidesRows: {
    id: 'Pengunjung halamannya nggak bisa melihat isinya.',
    en: "The page's visitors cannot see its rows.",
  },
  pageTakesRows: { id: 'Pengunjung bisa menambah baris.', en: 'Visitors can add rows.' },
  howToOpenForm: (name: string): Phrase => ({
    id: `Supaya pengunjung bisa mengisi: /tabel izin ${name} tambah siapapun`,
    en: `To let visitors add rows: /table allow ${name} add anyone`,
    model: `To let visitors add rows: table(command=allow ${name} add anyone)`,
  }),
  unpublished: (name: string): Phrase => ({
    id: `Halaman tabel "${name}" sudah ditutup.`,
    en: `The page of "${name}" is closed.`,
  }),
  notPublished: (name: string): Phrase => ({
    id: `Tabel "${name}" memang nggak punya halaman yang terbit.`,
    en: `"${name}" has no published page.`,
  }),
  attached: (name: string, workspace: string): Phrase => ({
    id: `Tabel "${name}" tersambung ke situs dan program di workspace "${workspace}".`,
    en: `"${name}" is attached to the site and programs of the workspace "${workspace}".`,
  }),
  detached: (name: string): Phrase => ({
    id: `Tabel "${name}" nggak tersambung ke workspace mana pun lagi.`,
    en: `"${name}" is now attached to no workspace.`,
  }),
};
