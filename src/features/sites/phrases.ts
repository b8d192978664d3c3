import type { Phrase } from '../../base/phrase.ts';

export const sitePhrases = {
  published: (name: string, url: string): Phrase => ({
    id: `Situs "${name}" sudah terbit: ${url}`,
    en: `Published "${name}": ${url}`,
  }),
  publishedBroken: (name: string, url: string): Phrase => ({
    id: `Situs "${name}" sudah online, tapi belum semuanya jalan: ${url}`,
    en: `"${name}" is online, but not all of it works: ${url}`,
  }),
  opensWhole: (folder: string, count: number): Phrase => ({
    id: `Siapa pun yang punya link-nya bisa membuka semua file di ${folder ? `folder ${folder}/` : 'workspace ini'} (sekarang ${count} file), termasuk yang ditambah nanti.`,
    en: `Anyone with the link can open every file in ${folder ? `the folder ${folder}/` : 'this workspace'} (${count} now), including those added later.`,
  }),
  opensPages: (folder: string, count: number): Phrase => ({
    id: `Siapa pun yang punya link-nya bisa membuka halaman di ${folder ? `folder ${folder}/` : 'workspace ini'} beserta gambar dan file yang dipakainya (sekarang ${count} file), termasuk yang ditambah nanti.`,
    en: `Anyone with the link can open the pages in ${folder ? `the folder ${folder}/` : 'this workspace'}, with their pictures and the files that they use (${count} now), including those added later.`,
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
  failed: {
    id: 'Sebuah file situs gagal dibaca, jadi pengunjung tidak menerimanya.',
    en: 'A site file could not be read, so a visitor did not get it.',
  },
};
