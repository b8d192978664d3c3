import type { Phrase } from '../../../base/phrase.ts';

/** What is wrong, which the group may be told, and how to mend it. */
export interface Problem {
  readonly what: Phrase;
  readonly advice: Phrase;
}

const KEEP_DATA: Phrase = {
  id: 'Pakai localStorage untuk data tiap pengunjung, atau haikaru.table(nama) untuk data bersama.',
  en: "Use localStorage for a visitor's own data, or haikaru.table(name) for shared data.",
};
const unavailable = (api: string): Phrase => ({
  id: `${api} nggak bisa dipakai di situs ini.`,
  en: `${api} does not work on these sites.`,
});

export const problems = {
  noIndex: (): Problem => ({
    what: {
      id: 'Belum ada index.html, jadi link-nya masih 404.',
      en: 'There is no index.html yet, so the link gives a 404.',
    },
    advice: {
      id: 'Begitu file itu dibuat, halamannya langsung tampil.',
      en: 'The page appears as soon as that file is written.',
    },
  }),
  syntax: (message: string): Problem => ({
    what: { id: `script-nya salah tulis (${message}).`, en: `syntax error (${message}).` },
    advice: { id: 'Seluruh script itu nggak jalan sampai ini dibetulkan.', en: 'None of that script runs.' },
  }),
  needsModule: (): Problem => ({
    what: {
      id: 'script ini ditulis sebagai module, tapi dimuat sebagai script biasa.',
      en: 'this script is written as a module, but loaded as a classic script.',
    },
    advice: {
      id: 'Tambahkan type="module" di tag <script>-nya. Fungsinya lalu nggak bisa dipanggil dari onclick, jadi pakai addEventListener.',
      en: 'Add type="module" to its <script> tag. Its functions are then out of reach of onclick, so use addEventListener.',
    },
  }),
  database: (api: string): Problem => ({ what: unavailable(api), advice: KEEP_DATA }),
  cookie: (api: string): Problem => ({ what: unavailable(api), advice: KEEP_DATA }),
  worker: (api: string): Problem => ({
    what: unavailable(api),
    advice: {
      id: 'Hapus saja, dan kerjakan di script halamannya sendiri.',
      en: "Remove it, and do the work in the page's own script.",
    },
  }),
  missing: (url: string): Problem => ({
    what: { id: `"${url}" nggak ada di antara file yang terbit.`, en: `"${url}" is not among the published files.` },
    advice: { id: 'Tambahkan file-nya, atau betulkan alamatnya.', en: 'Add the file, or correct the address.' },
  }),
  notBuilt: (url: string): Problem => ({
    what: { id: `browser nggak bisa menjalankan "${url}".`, en: `a browser cannot run "${url}".` },
    advice: {
      id: 'Tulis sebagai JavaScript biasa di file .js, atau terbitkan folder hasil build-nya.',
      en: 'Write it as plain JavaScript in a .js file, or publish the folder that a build made.',
    },
  }),
  bareImport: (name: string): Problem => ({
    what: { id: `browser nggak tahu di mana "${name}" berada.`, en: `a browser cannot find the import "${name}".` },
    advice: {
      id: 'Awali file sendiri dengan "./". Untuk paket, pakai alamat https lengkapnya atau import map.',
      en: 'Start a file of the site with "./". For a package, use its full https address or an import map.',
    },
  }),
  localhost: (url: string): Problem => ({
    what: {
      id: `"${url}" mengarah ke HP pengunjung sendiri.`,
      en: `"${url}" points at the visitor's own phone.`,
    },
    advice: {
      id: 'Pakai alamat relatif untuk file, dan haikaru.table(nama) untuk data.',
      en: 'Use a relative address for a file, and haikaru.table(name) for data.',
    },
  }),
  post: (url: string): Problem => ({
    what: {
      id: `nggak ada server yang menerima kiriman ke "${url}".`,
      en: `no server takes what is sent to "${url}".`,
    },
    advice: {
      id: 'Pasang sebuah tabel ke situs ini, lalu panggil haikaru.table(nama).add(baris).',
      en: 'Attach a table to this site, and call haikaru.table(name).add(row).',
    },
  }),
  form: (): Problem => ({
    what: { id: 'isian form ini nggak terkirim ke mana-mana.', en: 'this form posts to nowhere.' },
    advice: {
      id: 'Pasang sebuah tabel ke situs ini, lalu tulis <form method="post" action="_haikaru/tables/NAMA"> dengan nama isian yang sama dengan kolomnya.',
      en: 'Attach a table to this site, and write <form method="post" action="_haikaru/tables/NAME"> with fields named as its columns.',
    },
  }),
  table: (name: string, attached: string): Problem => ({
    what: {
      id: `tabel "${name}" belum dipasang ke situs ini.`,
      en: `the table "${name}" is not attached to this site.`,
    },
    advice: {
      id: `Pengurus tabelnya bisa mengetik /table attach ${name}${attached && `. Yang sudah dipasang: ${attached}.`}`,
      en: `A keeper of it can type /table attach ${name}${attached && `. Attached now: ${attached}.`}`,
      model: `Create it if need be, then call table(action=attach).${attached && ` Attached now: ${attached}.`}`,
    },
  }),
};

const counted = (count: number): string => (count === 1 ? '1 problem' : `${count} problems`);

export const checkPhrases = {
  found: (name: string, count: number): Phrase => ({
    id: `Situs "${name}" masih punya ${count} masalah:`,
    en: `The site "${name}" still has ${counted(count)}:`,
    model: `The live site has ${counted(count)}. Mend what you can before you answer: each change is checked again, and the chat is told of what remains.`,
  }),
  mended: {
    id: 'Sekarang nggak ada masalah yang ditemukan di situsnya.',
    en: 'The check of the site now finds no problem.',
  },
  more: (count: number): Phrase => ({ id: `…dan ${count} lainnya.`, en: `…and ${count} more.` }),
  partlyChecked: {
    id: 'Situsnya besar, jadi tidak semua file diperiksa.',
    en: 'The site is large, so not every file was checked.',
  },
};
