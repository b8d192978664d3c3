import { type Phrase, verbatim } from '../../../base/phrase.ts';
import { actionPhrases } from '../../../chat/phrases/actions.ts';
import type { Workspace } from '../store.ts';

export const usages = {
  new: {
    syntax: { id: '/ws new <nama> [group]', en: '/ws new <name> [group]' },
    about: {
      id: 'bikin workspace; dengan "group" jadi milik grup (khusus admin)',
      en: 'create a workspace; with "group" it is the group\'s (admins only)',
    },
  },
  use: {
    syntax: { id: '/ws use <nama|id>', en: '/ws use <name|id>' },
    about: { id: 'pindah ke workspace itu', en: 'switch to that workspace' },
  },
  list: { syntax: verbatim('/ws list'), about: { id: 'daftar workspace-mu di sini', en: 'your workspaces here' } },
  files: {
    syntax: { id: '/ws files [halaman]', en: '/ws files [page]' },
    about: { id: 'daftar file', en: 'list the files' },
  },
  read: {
    syntax: { id: '/ws read <path> [halaman]', en: '/ws read <path> [page]' },
    about: { id: 'lihat isi file, atau baris tertentu seperti 10-40', en: 'show a file, or lines such as 10-40' },
  },
  write: {
    syntax: verbatim('/ws write <path>'),
    about: { id: 'simpan baris-baris di bawahnya sebagai file', en: 'save the lines below it as a file' },
  },
  run: {
    syntax: { id: '/ws run <path> [argumen]', en: '/ws run <path> [args]' },
    about: { id: 'jalankan program', en: 'run a program' },
  },
  publish: {
    syntax: verbatim('/ws publish [folder]'),
    about: { id: 'terbitkan sebagai situs', en: 'publish as a web site' },
  },
  unpublish: { syntax: verbatim('/ws unpublish'), about: { id: 'tutup situsnya', en: 'take the site down' } },
};

export const commandPhrases = {
  about: { id: 'tulis file, jalankan kode, terbitkan situs', en: 'write files, run code, publish sites' },
  pickVerb: { id: 'Pilih salah satu perintah ini:', en: 'Pick one of these commands:' },
  lacks: (field: 'name' | 'path' | 'content' | 'to', syntax: Phrase): Phrase => ({
    id: `${{ name: 'Namanya', path: 'Nama file-nya', content: 'Isinya', to: 'Tujuannya' }[field]} belum ada. Tulis begini: ${syntax.id}`,
    en: `The ${field === 'to' ? 'destination (to)' : field} is missing. Usage: ${syntax.en}`,
    model: `The argument "${field}" is missing.`,
  }),
  writeItAs: (syntax: Phrase): Phrase => ({
    id: `Ada tambahan yang nggak aku kenali. Tulis begini: ${syntax.id}`,
    en: `I don't understand what follows the command. Usage: ${syntax.en}`,
  }),
};

export const accessPhrases = {
  noCurrent: {
    id: 'Kamu belum pilih workspace di chat ini. Bikin dengan /ws new <nama>, atau pilih dengan /ws use <nama>.',
    en: 'You have no current workspace in this chat. Create one with /ws new <name>, or pick one with /ws use <name>.',
  },
  notFound: {
    id: 'Workspace itu nggak ketemu di sini. Cek /ws list. Untuk membuka workspace pribadimu di grup, ketik sendiri /ws use <nama>.',
    en: 'No such workspace was found here. See /ws list. To open a personal workspace in a group, its owner types /ws use <name>.',
    model:
      'No such workspace was found here; workspace(action=list) shows them. To open a personal workspace in a group, its owner must type /ws use <name>.',
  },
  ambiguous: (found: readonly Workspace[]): Phrase => {
    const lines = (language: keyof Phrase): string =>
      found.map((one) => `/ws use ${one.id} (${kindOf(one)[language]})`).join('\n');
    return {
      id: `Ada lebih dari satu workspace dengan nama itu. Pilih pakai id-nya:\n${lines('id')}`,
      en: `More than one workspace has that name. Pick one by its id:\n${lines('en')}`,
    };
  },
  notShared: {
    id: 'Workspace grup ini cuma untuk admin grup dan anggota yang diberi akses. Minta tolong admin, atau bikin punyamu dengan /ws new <nama>.',
    en: "This group workspace is only for the group's admins and members it was shared with. Ask an admin, or create your own with /ws new <name>.",
  },
  adminsOnly: actionPhrases.adminsOnly,
  groupsOnly: {
    id: 'Workspace grup dibuat di dalam grupnya, oleh admin. Untuk workspace pribadi, hapus kata "group".',
    en: 'A group workspace is created in its group, by an admin. For a personal one, leave out "group".',
  },
  roleUnknown: actionPhrases.roleUnknown,
};

function kindOf({ groupId }: Workspace): Phrase {
  return groupId === null ? { id: 'pribadi', en: 'personal' } : { id: 'grup', en: 'group' };
}

export const choicePhrases = {
  unnamed: { id: 'proyek', en: 'project' },
  badName: {
    id: 'Nama workspace maksimal 40 karakter: huruf, angka, spasi, titik, - atau _, diawali huruf atau angka. Contoh: tugas-web',
    en: 'A workspace name has up to 40 letters, digits, spaces, dots, - or _, and starts with a letter or digit. Example: my-site',
  },
  nameTaken: (name: string): Phrase => ({
    id: `Workspace "${name}" sudah ada. Buka dengan /ws use ${name}, atau pakai nama lain.`,
    en: `A workspace "${name}" already exists. Open it with /ws use ${name}, or pick another name.`,
    model: `A workspace "${name}" already exists. Open it with workspace(action=use), or pick another name.`,
  }),
  tooMany: (limit: number): Phrase => ({
    id: `Sudah ada ${limit} workspace, dan itu batasnya. Lihat di /ws list, lalu hapus salah satunya dengan /ws delete <nama>.`,
    en: `There are already ${limit} workspaces, which is the limit. See /ws list, and remove one with /ws delete <name>.`,
  }),
  created: (workspace: Workspace): Phrase => ({
    id: `Workspace ${kindOf(workspace).id} "${workspace.name}" sudah jadi dan siap dipakai.\nid: ${workspace.id}`,
    en: `Created the ${kindOf(workspace).en} workspace "${workspace.name}". It is now the current one.\nid: ${workspace.id}`,
  }),
  chosen: ({ name }: Workspace): Phrase => ({
    id: `Oke, sekarang pakai workspace "${name}".`,
    en: `Now using the workspace "${name}".`,
  }),
  none: {
    id: 'Belum ada workspace untukmu di sini. Bikin dengan /ws new <nama>.',
    en: 'You have no workspaces here yet. Create one with /ws new <name>.',
  },
  listed: (workspace: Workspace, current: boolean): Phrase => {
    const published = workspace.siteFolder !== null;
    return {
      id: `• ${workspace.name} (${kindOf(workspace).id}${published ? ', terbit' : ''}${current ? ', sedang dipakai' : ''})`,
      en: `• ${workspace.name} (${kindOf(workspace).en}${published ? ', published' : ''}${current ? ', current' : ''})`,
    };
  },
  othersStayOut: {
    id: 'Workspace pribadi dari chat lain baru muncul di sini setelah kamu ketik /ws use <nama>.',
    en: 'A personal workspace from another chat appears here only after you type /ws use <name>.',
    model: 'A personal workspace from another chat appears here only after its owner types /ws use <name>.',
  },
};

export const storagePhrases = {
  busy: {
    id: 'Antrean di workspace ini lagi penuh. Coba lagi sebentar lagi, ya.',
    en: 'This workspace is busy, with too much waiting already. Try again in a moment.',
  },
  overQuota: (megabytes: number): Phrase => ({
    id: `Workspace ini penuh (kuotanya ${megabytes} MB). Timpa file yang besar dengan isi yang pendek, atau bikin workspace baru.`,
    en: `This workspace is full (its quota is ${megabytes} MB). Overwrite a large file with something short, or create a new workspace.`,
  }),
  tooManyFiles: (entries: number, depth: number): Phrase => ({
    id: `Workspace ini melewati batas ${entries} file dan folder, atau ${depth} tingkat folder. Lanjutkan di workspace baru: /ws new <nama>.`,
    en: `This workspace is past the limit of ${entries} files and folders, or ${depth} levels. Carry on in a new one: /ws new <name>.`,
  }),
  cannotRemove: (id: string): Phrase => ({
    id: `Workspace ${id} yang sudah lama tidak dipakai gagal dihapus. Akan dicoba lagi di pembersihan berikutnya.`,
    en: `The idle workspace ${id} could not be removed. The next clean-up tries again.`,
  }),
};

export const filePhrases = {
  noFiles: (name: string): Phrase => ({
    id: `Workspace "${name}" masih kosong. Isi dengan /ws write <path>.`,
    en: `The workspace "${name}" is empty. Add a file with /ws write <path>.`,
  }),
  summary: (name: string, count: number, size: string, quota: number): Phrase => ({
    id: `Workspace "${name}": ${count} file, ${size} dari ${quota} MB`,
    en: `Workspace "${name}": ${count} ${count === 1 ? 'file' : 'files'}, ${size} of ${quota} MB`,
  }),
  emptyFile: (path: string): Phrase => ({ id: `File "${path}" kosong.`, en: `The file "${path}" is empty.` }),
  notText: (path: string, size: string): Phrase => ({
    id: `"${path}" (${size}) bukan teks UTF-8, jadi nggak bisa ditampilkan. Olah lewat program, atau lihat lewat situs.`,
    en: `"${path}" (${size}) is not UTF-8 text, so it cannot be shown. Process it with a program, or view it on a site.`,
  }),
  morePages: (page: number, pages: number, next: string): Phrase => ({
    id: `[Halaman ${page} dari ${pages}. Lanjut: ${next}]`,
    en: `[Page ${page} of ${pages}. Next: ${next}]`,
  }),
  lastPage: (pages: number): Phrase => ({ id: `[Halaman ${pages} dari ${pages}]`, en: `[Page ${pages} of ${pages}]` }),
  noSuchPage: (pages: number): Phrase => ({
    id: `Halaman itu nggak ada. Yang terakhir halaman ${pages}.`,
    en: `There is no such page. The last is page ${pages}.`,
  }),
  contentGoesBelow: {
    id: 'Di baris pertama cukup nama file-nya. Isinya tulis di baris-baris bawahnya:\n/ws write halo.js\nconsole.log("halo")',
    en: 'The first line takes only the file name. Put the content on new lines below the command:\n/ws write hello.js\nconsole.log("hello")',
  },
  written: (path: string, size: string): Phrase => ({
    id: `Tersimpan: ${path} (${size})`,
    en: `Saved ${path} (${size})`,
  }),
};
