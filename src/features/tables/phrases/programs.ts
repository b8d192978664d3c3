import type { Phrase } from '../../../base/phrase.ts';
import { clip } from '../../../base/text.ts';
import { MAX_NAME_LENGTH } from '../limits.ts';

/** What a program is told of its tables, and the chat of what it did. */
export const programPhrases = {
  notAttached: (name: string): Phrase => ({
    id: `Di chat ini nggak ada tabel ${clip(name, MAX_NAME_LENGTH)} yang tersambung ke workspace ini. Pengurusnya bisa menyambungkannya dengan /tabel sambung.`,
    en: `No table named ${clip(name, MAX_NAME_LENGTH)} in this chat is attached to this workspace. One of its keepers can do that with /table attach.`,
    model: `No table named ${clip(name, MAX_NAME_LENGTH)} in this chat is attached to this workspace. Use table(command="attach <name>"), and run with a path: a run without one has no tables.`,
  }),
  misuse: {
    id: "Pakai table(nama) dengan list(), add(isi), update(id, isi) atau remove(id). id adalah nomor baris, dan isi berupa satu baris seperti {'nama': 'Ani'}, dengan teks, angka, tanggal atau true/false.",
    en: "Use table(name) with list(), add(values), update(id, values) or remove(id). An id is a row's number, and values are one row such as {'nama': 'Ani'}, as text, numbers, dates or booleans.",
  },
  heading: (name: string): Phrase => ({ id: `✅ ${name}, lewat program:`, en: `✅ ${name}, by the program:` }),
};
