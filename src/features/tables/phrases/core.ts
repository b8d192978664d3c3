import type { Phrase } from '../../../base/phrase.ts';
import { clip } from '../../../base/text.ts';
import {
  MAX_COLUMNS,
  MAX_CONDITIONS,
  MAX_DECIMALS,
  MAX_DELETED,
  MAX_DIGITS,
  MAX_NAME_LENGTH,
  MAX_ROW_BYTES,
  MAX_ROWS,
  MAX_TABLE_MB,
  MAX_TABLES,
  MAX_TEXT_LENGTH,
} from '../limits.ts';
import type { Column, ColumnType } from '../types.ts';

const quoted = (typed: string): string => `"${clip(typed, MAX_NAME_LENGTH)}"`;

const EXPECTED: Readonly<Record<ColumnType, Phrase>> = {
  text: { id: `teks sampai ${MAX_TEXT_LENGTH} karakter`, en: `text of up to ${MAX_TEXT_LENGTH} characters` },
  number: {
    id: `angka sampai ${MAX_DIGITS} digit, paling banyak ${MAX_DECIMALS} di belakang koma`,
    en: `a number of up to ${MAX_DIGITS} digits, with at most ${MAX_DECIMALS} decimals`,
  },
  money: { id: `nominal bulat sampai ${MAX_DIGITS} digit`, en: `a whole amount of up to ${MAX_DIGITS} digits` },
  date: { id: 'tanggal', en: 'a date' },
  yesno: { id: 'ya atau tidak', en: 'yes or no' },
  person: { id: 'anggota chat ini', en: 'a member of this chat' },
};

export const tablePhrases = {
  gone: { id: 'Tabel itu nggak ada di sini.', en: 'There is no such table here.' },
  notFound: (name: string, names: readonly string[]): Phrase => ({
    id: `Nggak ada tabel ${quoted(name)} di sini. ${names.length > 0 ? `Yang ada: ${names.join(', ')}.` : 'Buat dengan /tabel baru.'}`,
    en: `There is no table ${quoted(name)} here. ${names.length > 0 ? `There is: ${names.join(', ')}.` : 'Start one with /table new.'}`,
    model: `There is no table ${quoted(name)} here. There is: ${names.join(', ') || 'none yet'}.`,
  }),
  deleted: (name: string): Phrase => ({
    id: `Tabel ${quoted(name)} sudah dihapus. Pengurusnya masih bisa mengembalikannya: /tabel pulihkan ${name}`,
    en: `The table ${quoted(name)} has been deleted. A keeper can still bring it back: /table restore ${name}`,
    model: `The table ${quoted(name)} has been deleted. A keeper can still bring it back: table(command=restore ${name})`,
  }),
  notDeleted: (name: string): Phrase => ({
    id: `Nggak ada tabel terhapus bernama ${quoted(name)} yang masih bisa dikembalikan.`,
    en: `No deleted table named ${quoted(name)} can be brought back.`,
  }),
  badName: {
    id: `Nama tabel harus satu kata dari huruf, angka, - atau _, paling panjang ${MAX_NAME_LENGTH} karakter. Contoh: kas-kelas.`,
    en: `A table's name is one word of letters, digits, - or _, at most ${MAX_NAME_LENGTH} characters long, such as class-fund.`,
  },
  nameTaken: (name: string): Phrase => ({
    id: `Sudah ada tabel bernama "${name}" di sini.`,
    en: `There already is a table named "${name}" here.`,
  }),
  nameAttached: (name: string): Phrase => ({
    id: `Workspace itu sudah tersambung ke tabel lain bernama "${name}". Lepaskan dulu yang itu.`,
    en: `Another table named "${name}" is attached to that workspace. Detach that one first.`,
  }),
  tooMany: {
    id: `Satu chat paling banyak punya ${MAX_TABLES} tabel. Hapus dulu yang sudah nggak dipakai.`,
    en: `A chat can have ${MAX_TABLES} tables. First delete one that is no longer used.`,
  },
  tooManyDeleted: (days: number): Phrase => ({
    id: `Sudah ada ${MAX_DELETED} tabel terhapus yang masih disimpan (${days} hari). Coba lagi setelah ada yang hilang.`,
    en: `${MAX_DELETED} deleted tables are still being kept, each for ${days} days. Try again when one has gone.`,
  }),
  takenDown: {
    id: 'Operatorku sudah menutup halaman tabel ini. Cuma dia yang bisa mengizinkannya lagi.',
    en: "My operator has taken this table's page down. Only they can allow it again.",
  },
  busy: { id: 'Tabel ini lagi sibuk. Coba lagi sebentar lagi.', en: 'This table is busy. Try again in a moment.' },
};

export const rightsPhrases = {
  membersOnly: {
    id: 'Tabel di sini cuma untuk anggota chat ini.',
    en: 'The tables here are for members of this chat.',
  },
  read: (name: string): Phrase => ({
    id: `Kamu nggak boleh membaca seluruh tabel "${name}". Minta izin ke pengurusnya, ya.`,
    en: `You may not read all of "${name}". Please ask one of its keepers.`,
  }),
  add: (name: string): Phrase => ({
    id: `Kamu nggak boleh menambah atau mengubah baris di "${name}". Minta tolong pengurusnya, ya.`,
    en: `You may not add or change rows in "${name}". Please ask one of its keepers.`,
  }),
  keep: (name: string): Phrase => ({
    id: `Yang ini cuma boleh dilakukan pengurus tabel "${name}" atau admin grup.`,
    en: `Only the keepers of "${name}" and the group's admins may do that.`,
  }),
  chatOnly: { id: 'Yang ini cuma bisa dilakukan dari chat.', en: 'That can be done only from the chat.' },
  othersRow: (number: number): Phrase => ({
    id: `Baris ${number} ditambahkan orang lain. Cuma dia atau pengurus tabel yang boleh mengubahnya.`,
    en: `Someone else added row ${number}. Only they or a keeper may change it.`,
  }),
  notInGroup: {
    id: 'Pengurus tabel harus anggota grup ini.',
    en: "A table's keeper has to be a member of this group.",
  },
};

export const columnPhrases = {
  count: {
    id: `Satu tabel harus punya 1 sampai ${MAX_COLUMNS} kolom.`,
    en: `A table has from 1 to ${MAX_COLUMNS} columns.`,
  },
  badName: (name: string): Phrase => ({
    id: `${quoted(name)} nggak bisa jadi nama kolom. Pakai 1 sampai ${MAX_NAME_LENGTH} karakter, tanpa = dan |.`,
    en: `${quoted(name)} cannot name a column. Use 1 to ${MAX_NAME_LENGTH} characters, without = and |.`,
  }),
  reserved: (name: string): Phrase => ({
    id: `Setiap baris sudah otomatis punya "${name}". Pilih nama kolom lain.`,
    en: `Every row has its own "${name}" already. Choose another name for the column.`,
  }),
  twice: (name: string): Phrase => ({
    id: `Sudah ada kolom "${name}". Pilih nama lain.`,
    en: `There already is a column "${name}". Choose another name.`,
  }),
  notFound: (name: string, table: string, names: readonly string[]): Phrase => ({
    id: `Tabel "${table}" nggak punya kolom ${quoted(name)}. Kolomnya: ${names.join(', ')}.`,
    en: `"${table}" has no column ${quoted(name)}. Its columns: ${names.join(', ')}.`,
  }),
  gone: {
    id: 'Kolom tabel ini baru saja berubah. Coba lagi, ya.',
    en: "This table's columns have just changed. Please try again.",
  },
  doesNotFit: ({ name, type }: Column): Phrase => ({
    id: `Kolom "${name}" harus berisi ${EXPECTED[type].id}. Belum ada yang disimpan.`,
    en: `"${name}" takes ${EXPECTED[type].en}. Nothing was stored.`,
  }),
  cannotSum: (name: string): Phrase => ({
    id: `Kolom "${name}" nggak bisa dijumlahkan. Pilih kolom angka atau uang.`,
    en: `"${name}" cannot be added up. Choose a number or money column.`,
  }),
  namesNobody: (name: string): Phrase => ({
    id: `Kolom "${name}" nggak berisi nama. Pilih kolom orang atau teks.`,
    en: `"${name}" holds no names. Choose a person or text column.`,
  }),
  tooManyConditions: {
    id: `Pakai paling banyak ${MAX_CONDITIONS} syarat sekaligus.`,
    en: `Use at most ${MAX_CONDITIONS} conditions at once.`,
  },
};

export const rowPhrases = {
  notFound: (number: number, table: string): Phrase => ({
    id: `Nggak ada baris ${number} di "${table}".`,
    en: `There is no row ${number} in "${table}".`,
  }),
  none: { id: 'Sebutkan minimal satu baris.', en: 'Give at least one row.' },
  empty: { id: 'Barisnya kosong. Isi minimal satu kolom.', en: 'The row is empty. Fill in at least one column.' },
  tooLong: {
    id: `Satu baris paling banyak ${MAX_ROW_BYTES / 1000} KB. Persingkat teksnya, ya.`,
    en: `A row holds at most ${MAX_ROW_BYTES / 1000} KB. Please shorten its text.`,
  },
  full: {
    id: `Satu tabel muat ${MAX_ROWS.toLocaleString('id-ID')} baris dan ${MAX_TABLE_MB} MB, jadi ini nggak disimpan. Hapus baris lama atau buat tabel baru.`,
    en: `A table holds ${MAX_ROWS.toLocaleString('en-GB')} rows and ${MAX_TABLE_MB} MB, so this was not stored. Remove old rows or start another table.`,
  },
  onePerPerson: (number: number): Phrase => ({
    id: `Di tabel ini tiap orang cuma boleh punya satu baris, dan sudah ada baris ${number}. Ubah baris itu saja.`,
    en: `This table takes one row from each person, and there already is row ${number}. Change that one instead.`,
  }),
  oneAtATime: {
    id: 'Di tabel ini tiap orang cuma boleh punya satu baris.',
    en: 'This table takes only one row from each person.',
  },
  unrecognised: {
    id: 'Di tabel ini tiap orang cuma boleh punya satu baris, dan halaman ini nggak bisa mengenalimu. Tambahkan lewat chat, ya.',
    en: 'This table takes one row from each person, and this page cannot tell who you are. Please add yours in the chat.',
  },
  nothingToUndo: {
    id: 'Nggak ada perubahan yang bisa kamu batalkan di tabel ini.',
    en: 'There is no change that you can undo in this table.',
  },
  alreadyUndone: (change: number): Phrase => ({
    id: `Perubahan ${change} sudah dibatalkan.`,
    en: `Change ${change} has been undone already.`,
  }),
  rowChangedSince: (number: number): Phrase => ({
    id: `Baris ${number} sudah berubah lagi sesudah itu, jadi nggak ada yang dibatalkan. Batalkan dulu perubahan yang lebih baru.`,
    en: `Row ${number} has changed again since, so nothing was undone. Undo the later change first.`,
  }),
  columnChangedSince: {
    id: 'Kolom itu sudah berubah lagi sesudahnya. Batalkan dulu perubahan yang lebih baru.',
    en: 'That column has changed again since. Undo the later change first.',
  },
};

const rows = (count: number): string => `${count} ${count === 1 ? 'row' : 'rows'}`;

export const forgetPhrases = {
  listed: (table: string, count: number, numbers: string): Phrase => ({
    id: `Di tabel "${table}" masih ada ${count} baris yang kamu tambahkan atau yang menyebut kamu: ${numbers}.`,
    en: `"${table}" keeps ${rows(count)} that you added or that name you: ${numbers}.`,
  }),
  elsewhere: (count: number): Phrase => ({
    id: `Di tabel milik chat lain masih ada ${count} baris yang kamu tambahkan atau yang menyebut kamu.`,
    en: `The tables of other chats keep ${rows(count)} that you added or that name you.`,
  }),
  why: {
    id: 'Baris itu bagian dari catatan bersama, tapi kamu nggak tercatat lagi sebagai penulisnya. Pengurus tabel bisa menghapusnya.',
    en: 'They are part of the shared records, but you are no longer their author. A keeper can remove them.',
  },
};
