import type { Phrase } from '../phrase.ts';

export const fencePhrases = {
  exists: (path: string): Phrase => ({
    id: `"${path}" sudah ada. Hapus dulu dengan /ws rm, atau pakai nama lain.`,
    en: `"${path}" already exists. Remove it first with /ws rm, or pick another name.`,
  }),
  intoItself: (path: string): Phrase => ({
    id: `"${path}" nggak bisa dipindah ke dirinya sendiri. Pilih tujuan lain.`,
    en: `"${path}" cannot be moved into itself. Pick another place.`,
  }),
  badPath: {
    id: 'Path itu nggak boleh. Pakai path di dalam workspace, misalnya css/style.css: tanpa "..", tanpa / di depan, tanpa \\ atau karakter kontrol, dan tiap nama maksimal 255 byte.',
    en: 'That path is not allowed. Use one inside the workspace, such as css/style.css: no "..", no leading /, no \\ or control characters, and at most 255 bytes to a name.',
  },
  pathTooLong: (length: number, depth: number): Phrase => ({
    id: `Path-nya kepanjangan. Maksimal ${length} karakter dan ${depth} tingkat.`,
    en: `That path is too long. The limit is ${length} characters and ${depth} levels.`,
  }),
  missing: (path: string): Phrase => ({
    id: `File "${path}" nggak ada. Cek namanya, termasuk huruf besar-kecilnya, di /ws files.`,
    en: `There is no file "${path}". Check its name and letter case with /ws files.`,
  }),
  isFolder: (path: string): Phrase => ({
    id: `"${path}" itu folder. Sebut file di dalamnya; daftarnya ada di /ws files.`,
    en: `"${path}" is a folder. Name a file inside it; /ws files lists them.`,
  }),
  notUnderFolder: (path: string): Phrase => ({
    id: `"${path}" nggak bisa dipakai karena salah satu bagiannya bukan folder biasa. Pakai path lain.`,
    en: `"${path}" cannot be used, because a part of it is not an ordinary folder. Use another path.`,
  }),
  notPlain: (path: string): Phrase => ({
    id: `"${path}" itu link, file khusus, atau file yang dikunci, jadi nggak aku buka. Pakai nama lain.`,
    en: `"${path}" is a link, a special file or locked, so I won't open it. Use another name.`,
  }),
  diskFull: {
    id: 'Disk server penuh, jadi file-nya belum tersimpan. Kabari pemilik bot, ya.',
    en: "The server's disk is full, so the file was not saved. Please tell the bot's owner.",
  },
};
