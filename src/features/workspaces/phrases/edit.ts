import { type Phrase, verbatim } from '../../../base/phrase.ts';

export const editUsages = {
  append: {
    syntax: verbatim('/ws append <path>'),
    about: { id: 'tambahkan baris-baris di bawahnya ke akhir file', en: 'add the lines below it to the end of a file' },
  },
  edit: {
    syntax: verbatim('/ws edit <path>'),
    about: {
      id: 'ganti sebagian isi: teks lama, baris ===, lalu teks baru',
      en: 'replace a passage: the old text, a line of ===, the new text',
    },
  },
  mv: {
    syntax: { id: '/ws mv <dari> <ke>', en: '/ws mv <from> <to>' },
    about: { id: 'pindahkan atau ganti nama', en: 'move or rename' },
  },
  rm: { syntax: verbatim('/ws rm <path>'), about: { id: 'hapus file atau folder', en: 'remove a file or a folder' } },
};

export const editPhrases = {
  howToType: {
    id: 'Tulis teks lama dan teks barunya di bawah perintah, dipisah satu baris ===\n/ws edit index.html\nHalo\n===\nSelamat datang',
    en: 'Put the old and the new text below the command, with one line of === between them:\n/ws edit index.html\nHello\n===\nWelcome',
  },
  needsBoth: {
    id: 'edit butuh "old" (teks yang ada sekarang) dan "new" (penggantinya).',
    en: 'edit needs "old" (text that is in the file now) and "new" (what replaces it).',
  },
  notEditable: (path: string): Phrase => ({
    id: `"${path}" bukan teks UTF-8 atau lebih besar dari 1 MB. Ubah lewat program, atau tulis ulang.`,
    en: `"${path}" is not UTF-8 text, or is larger than 1 MB. Change it with a program, or write it anew.`,
  }),
  edited: (path: string): Phrase => ({ id: `${path} sudah diubah.`, en: `Edited ${path}.` }),
  noneMade: (number: number, count: number): Phrase => ({
    id: `Perubahan ke-${number} dari ${count} gagal, jadi semuanya batal. Perbaiki, lalu kirim ulang semuanya.`,
    en: `Edit ${number} of ${count} failed, so none was made. Mend it and send them all again.`,
  }),
  appended: (path: string, size: string): Phrase => ({
    id: `Sudah ditambahkan ke ${path} (sekarang ${size}).`,
    en: `Added to ${path} (now ${size}).`,
  }),
  joinedLine: {
    id: 'File itu nggak diakhiri baris baru, jadi tambahannya menyambung baris terakhir.',
    en: 'The file did not end in a line break, so this continues its last line.',
  },
  ambiguous: (path: string): Phrase => ({
    id: `Teks lama itu muncul lebih dari sekali di ${path}, jadi belum ada yang diubah. Sertakan baris di sekitarnya.`,
    en: `The old text occurs more than once in ${path}, so nothing was changed. Include the lines around it.`,
  }),
  alreadyThere: (path: string): Phrase => ({
    id: `Teks lama itu nggak ada di ${path}, tapi teks barunya sudah ada. Mungkin sudah diubah sebelumnya.`,
    en: `The old text is not in ${path}, but the new text already is. The change may have been made before.`,
  }),
  missing: (path: string): Phrase => ({
    id: `Teks lama itu nggak ada di ${path}, jadi belum ada yang diubah. Salin persis dari file-nya.`,
    en: `The old text is not in ${path}, so nothing was changed. Copy it exactly from the file.`,
  }),
  closest: { id: 'Baris yang paling mirip:', en: 'The closest lines:' },
  rewriteInstead: {
    id: 'Sudah beberapa kali meleset. Baca file-nya, lalu tulis ulang seluruhnya dengan write.',
    en: 'Several edits have missed. Read the file, then replace all of it with write.',
  },
  quoteSpaces: {
    id: 'Nama yang ada spasinya perlu tanda kutip, misalnya: /ws mv "foto 1.jpg" img/',
    en: 'Put quotes around a name with spaces, for example: /ws mv "photo 1.jpg" img/',
  },
  moved: (from: string, to: string): Phrase => ({ id: `${from} dipindah ke ${to}.`, en: `Moved ${from} to ${to}.` }),
  removed: (path: string): Phrase => ({ id: `${path} sudah dihapus.`, en: `Removed ${path}.` }),
  notEverything: {
    id: 'Sebutkan file atau foldernya. Untuk menghapus seluruh workspace, pakai /ws delete.',
    en: 'Name a file or a folder. To remove the whole workspace, use /ws delete.',
  },
  packages: (count: number, size: string): Phrase => ({
    id: `Paket terpasang: ${count} file, ${size}`,
    en: `Installed packages: ${count} files, ${size}`,
  }),
};
