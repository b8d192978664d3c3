import type { Phrase } from '../../base/phrase.ts';

export const sitePhrases = {
  publishedWhole: (name: string, folder: string, url: string, count: number): Phrase => ({
    id: `Situs "${name}" sudah terbit: ${url}\nSiapa pun yang punya link-nya bisa membuka semua file di ${folder ? `folder ${folder}/` : 'workspace ini'} (sekarang ${count} file), termasuk yang ditambah nanti.`,
    en: `Published "${name}": ${url}\nAnyone with the link can open every file in ${folder ? `the folder ${folder}/` : 'this workspace'} (${count} now), including those added later.`,
  }),
  published: (name: string, folder: string, url: string, count: number): Phrase => ({
    id: `Situs "${name}" sudah terbit: ${url}\nSiapa pun yang punya link-nya bisa membuka halaman di ${folder ? `folder ${folder}/` : 'workspace ini'} beserta gambar dan file yang dipakainya (sekarang ${count} file), termasuk yang ditambah nanti.`,
    en: `Published "${name}": ${url}\nAnyone with the link can open the pages in ${folder ? `the folder ${folder}/` : 'this workspace'}, with their pictures and the files that they use (${count} now), including those added later.`,
  }),
  leftOut: (paths: readonly string[], more: number, folder: string): Phrase => {
    const en = `Left out, as files from the chat, programs or data that no page names: ${paths.join(', ')}${more ? ` and ${more} more` : ''}.`;
    return {
      id: `Nggak ikut terbit, karena berupa file dari chat, program, atau data yang nggak dipakai halaman mana pun: ${paths.join(', ')}${more ? ` dan ${more} lainnya` : ''}. Kalau mau ikut, pasang link-nya di halaman. Untuk membuka semuanya, ketik /ws publish ${folder || '.'}`,
      en: `${en} To include one, link to it from a page. To open them all, type /ws publish ${folder || '.'}`,
      model: `${en} Only if the person wants one public, link to it from a page.`,
    };
  },
  unreachable: {
    id: 'Link ini mungkin cuma bisa dibuka dari server-nya sendiri, sampai pemilik bot mengisi PUBLIC_URL.',
    en: "The link may open only on the server itself until the bot's operator sets PUBLIC_URL.",
  },
  noIndex: {
    id: 'Di sana belum ada index.html, jadi link-nya masih 404. Begitu file itu dibuat, halamannya langsung tampil.',
    en: 'There is no index.html there yet, so the link gives a 404. The page appears as soon as that file is written.',
  },
  badFolder: (folder: string): Phrase => ({
    id: `"${folder}" bukan folder yang bisa diterbitkan. Sebut folder yang berisi index.html, atau "." untuk seluruh workspace.`,
    en: `"${folder}" is not a folder that can be published. Name the folder that holds index.html, or "." for the whole workspace.`,
  }),
  unpublished: (name: string): Phrase => ({
    id: `Situs "${name}" sudah ditutup. File-nya tetap aman di workspace.`,
    en: `The site "${name}" is no longer published. Its files stay in the workspace.`,
  }),
  takenDown: (name: string): Phrase => ({
    id: `Situs "${name}" diturunkan oleh pemilik bot, dan baru bisa terbit lagi kalau dia mengizinkan. File-nya tetap ada.`,
    en: `The bot's operator took the site "${name}" down, and it cannot be published until they allow it. Its files are still there.`,
  }),
  notPublished: (name: string): Phrase => ({
    id: `Workspace "${name}" memang belum terbit.`,
    en: `The workspace "${name}" is not published.`,
  }),
  storage: (place: string, api: string): Phrase => ({
    id: `${place}: ${api} tidak jalan di situs ini dan bikin script berhenti. Simpan datanya di variabel saja.`,
    en: `${place}: ${api} does not work on these sites and stops the script. Keep the data in a variable.`,
  }),
  absolute: (place: string, url: string): Phrase => ({
    id: `${place}: "${url}" diawali "/", jadi mengarah ke luar situs. Pakai alamat relatif.`,
    en: `${place}: "${url}" starts with "/", so it points outside the site. Use a relative address.`,
  }),
  missing: (place: string, url: string): Phrase => ({
    id: `${place}: "${url}" tidak ada di antara file yang terbit. Tambahkan file-nya, atau cek ejaan dan huruf besar-kecilnya.`,
    en: `${place}: "${url}" is not among the published files. Add it, or check its spelling and letter case.`,
  }),
  moreProblems: {
    id: 'Masih ada masalah lain. Perbaiki yang ini dulu, lalu publish lagi.',
    en: 'There are more problems. Mend these, then publish again.',
  },
  partlyChecked: {
    id: 'Situsnya besar, jadi tidak semua file diperiksa.',
    en: 'The site is large, so not every file was checked.',
  },
  failed: {
    id: 'Sebuah file situs gagal dibaca, jadi pengunjung tidak menerimanya.',
    en: 'A site file could not be read, so a visitor did not get it.',
  },
};
