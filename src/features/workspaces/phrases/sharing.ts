import { type Phrase, verbatim } from '../../../base/phrase.ts';
import type { Person } from '../../../chat/types.ts';

export const sharingUsages = {
  info: {
    syntax: { id: '/ws info [nama]', en: '/ws info [name]' },
    about: { id: 'ukuran, link, dan siapa yang punya akses', en: 'its size, its link and who has access' },
  },
  share: {
    syntax: { id: '/ws share @orang', en: '/ws share @person' },
    about: { id: 'beri akses ke workspace grup (khusus admin)', en: 'give access to a group workspace (admins only)' },
  },
  unshare: {
    syntax: { id: '/ws unshare @orang', en: '/ws unshare @person' },
    about: { id: 'cabut akses itu', en: 'take that access away' },
  },
};

/** The bot learns a name when its owner first writes. Until then they are counted, never shown by number. */
function listPeople(people: readonly Person[]): Phrase {
  const names = people.flatMap(({ name }) => name ?? []);
  const unnamed = people.length - names.length;
  if (unnamed === 0) return verbatim(names.join(', '));
  return {
    id: [...names, `${unnamed} orang yang namanya belum aku tahu`].join(', '),
    en: [...names, `${unnamed} ${unnamed === 1 ? 'person' : 'people'} I don't know by name yet`].join(', '),
  };
}

export const sharingPhrases = {
  personal: {
    id: 'Workspace pribadi cuma untuk pemiliknya. Buat kerja bareng, admin grup bisa bikin /ws new <nama> group.',
    en: "A personal workspace is its owner's alone. To work together, a group admin can create one with /ws new <name> group.",
    model:
      "A personal workspace is its owner's alone. To work together, a group admin can ask for workspace(action=new, group=true).",
  },
  mentionThem: {
    id: 'Tag orangnya di pesan yang sama: ketik @, lalu pilih dari daftar. Nama yang cuma diketik atau dikutip nggak dihitung.',
    en: 'Mention each person in the same message: type @ and pick them from the list. A name that is only typed or quoted does not count.',
  },
  tooMany: (limit: number): Phrase => ({
    id: `Maksimal ${limit} orang sekali kirim. Bagi jadi beberapa pesan, ya.`,
    en: `At most ${limit} people at a time. Split them over several messages.`,
  }),
  notInGroup: (person: Person): Phrase => ({
    id: `${listPeople([person]).id} nggak ada di grup ini, jadi belum ada yang aku beri akses. Masukkan dulu ke grup, atau ulangi tanpa dia.`,
    en: `${listPeople([person]).en} is not in this group, so nobody was given access. Add them to the group, or try again without them.`,
  }),
  membersUnknown: {
    id: 'Aku lagi nggak bisa mengecek anggota grup ini, jadi belum ada yang aku beri akses. Coba lagi sebentar lagi, ya.',
    en: "I can't check who is in this group right now, so nobody was given access. Try again in a moment.",
  },
  shared: (name: string, people: readonly Person[]): Phrase => ({
    id: `Workspace "${name}" sekarang bisa dipakai ${listPeople(people).id}. Bukanya dengan /ws use ${name}`,
    en: `Shared "${name}" with ${listPeople(people).en}. They can open it with /ws use ${name}`,
    model: `Shared "${name}" with ${listPeople(people).en}.`,
  }),
  unshared: (name: string, people: readonly Person[]): Phrase => ({
    id: `Workspace "${name}" nggak lagi dibagikan ke ${listPeople(people).id}. Admin grup tetap selalu punya akses.`,
    en: `"${name}" is no longer shared with ${listPeople(people).en}. The group's admins always have access.`,
  }),
  wasNotShared: (name: string, people: readonly Person[]): Phrase => ({
    id: `Workspace "${name}" memang nggak dibagikan ke ${listPeople(people).id}. Admin grup selalu punya akses.`,
    en: `"${name}" was not shared with ${listPeople(people).en}. The group's admins always have access.`,
  }),
};

export const infoPhrases = {
  personal: { id: 'Workspace pribadi: cuma kamu yang punya akses.', en: 'Personal workspace: only you have access.' },
  group: (people: readonly Person[]): Phrase => ({
    id: `Workspace grup: untuk admin grup${people.length > 0 ? ` dan ${listPeople(people).id}` : ' saja'}.`,
    en: `Group workspace: for the admins${people.length > 0 ? ` and ${listPeople(people).en}` : ' only'}.`,
  }),
  site: (url: string, folder: string): Phrase => ({
    id: `Situs (${folder ? `folder ${folder}/` : 'folder utama'}): ${url}`,
    en: `Site (${folder ? `the folder ${folder}/` : 'the top folder'}): ${url}`,
  }),
  noSite: { id: 'Belum terbit.', en: 'Not published.' },
  kept: {
    id: 'Disimpan selamanya oleh pemilik bot, jadi nggak dihapus walau lama nggak dipakai.',
    en: "The bot's operator keeps it forever, so it is not removed when idle.",
  },
  removal: (time: number, timeZone: string): Phrase => {
    const day = (locale: string): string => new Date(time).toLocaleDateString(locale, { timeZone, dateStyle: 'long' });
    return {
      id: `Kalau nggak dipakai lagi, dihapus paling cepat ${day('id-ID')}.`,
      en: `If it is not used again, it is removed on ${day('en-GB')} at the earliest.`,
    };
  },
};
