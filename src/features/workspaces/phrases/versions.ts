import { joinPhrases, type Phrase, verbatim } from '../../../base/phrase.ts';
import { formatMoment } from '../../../base/time.ts';
import type { Changes, Entry } from '../versions/journal.ts';

export const versionUsages = {
  history: { syntax: verbatim('/ws history'), about: { id: 'siapa mengubah apa', en: 'who changed what' } },
  undo: {
    syntax: { id: '/ws undo [nomor]', en: '/ws undo [number]' },
    about: {
      id: 'batalkan perubahan terakhir, atau kembali ke sebelum nomor itu di riwayat',
      en: 'take back the last change, or go back to before that number in the history',
    },
  },
  delete: {
    syntax: { id: '/ws delete [nama]', en: '/ws delete [name]' },
    about: { id: 'hapus workspace', en: 'delete the workspace' },
  },
  restore: {
    syntax: { id: '/ws restore [nama]', en: '/ws restore [name]' },
    about: { id: 'kembalikan workspace yang baru dihapus', en: 'bring back a workspace that was deleted lately' },
  },
};

function listChanges({ named, count, packages }: Changes): Phrase {
  if (count === 0 && !packages) return { id: 'terputus karena bot mati', en: 'cut short when the bot stopped' };
  const more = count - named.length;
  const list = named.map((change) => `${change.slice(0, 1)} ${change.slice(1)}`).join(', ');
  return joinPhrases(
    [
      list !== '' && verbatim(list),
      more > 0 && { id: `dan ${more} lainnya`, en: `and ${more} more` },
      packages && {
        id: 'paket terpasang, yang nggak ikut di-undo',
        en: 'installed packages, which undo leaves as they are',
      },
    ],
    ', ',
  );
}

const KINDS: Record<Entry['kind'], Phrase> = {
  change: verbatim(''),
  undone: { id: ' (dibatalkan)', en: ' (undone)' },
  undo: verbatim(' (undo)'),
};

export const versionPhrases = {
  heading: (name: string): Phrase => ({
    id: `Riwayat "${name}" (+ baru, ~ diubah, - dihapus):`,
    en: `History of "${name}" (+ new, ~ changed, - removed):`,
  }),
  entry: (position: number, { author, at, kind, changes }: Entry, timeZone: string): Phrase => {
    const when = formatMoment(at, timeZone);
    return {
      id: `${position}. ${author ?? 'Seseorang'}, ${when.id}${KINDS[kind].id}: ${listChanges(changes).id}`,
      en: `${position}. ${author ?? 'Someone'}, ${when.en}${KINDS[kind].en}: ${listChanges(changes).en}`,
    };
  },
  noHistory: { id: 'Belum ada perubahan di workspace ini.', en: 'Nothing has changed in this workspace yet.' },
  nothingToUndo: {
    id: 'Nggak ada perubahan itu untuk dibatalkan. Lihat yang masih tersimpan di /ws history.',
    en: 'There is no such change to take back. /ws history shows those that are kept.',
  },
  undone: ({ author, changes }: Entry): Phrase => ({
    id: `Oke, file-nya kembali seperti sebelum perubahan dari ${author ?? 'seseorang'} (${listChanges(changes).id}). Salah batal? Ketik /ws undo 1.`,
    en: `The files are back to before the change by ${author ?? 'someone'} (${listChanges(changes).en}). Not what you meant? Type /ws undo 1.`,
    model: `The files are back to before the change by ${author ?? 'someone'} (${listChanges(changes).en}). workspace(action=undo, entry=1) takes that back.`,
  }),
  noCheckpoint: {
    id: 'Tempatnya penuh, jadi perubahan ini nggak bisa di-undo.',
    en: 'There was no room for a checkpoint, so this change cannot be undone.',
  },
  deleted: (name: string, days: number): Phrase => ({
    id: `Workspace "${name}" sudah dihapus. Dalam ${days} hari masih bisa dikembalikan dengan /ws restore ${name}`,
    en: `Deleted the workspace "${name}". For ${days} days it can be brought back with /ws restore ${name}`,
  }),
  deletedButKept: (name: string): Phrase => ({
    id: `Workspace "${name}" sudah dihapus. Pemilik bot menyimpannya selamanya, jadi kapan saja bisa dikembalikan dengan /ws restore ${name}`,
    en: `Deleted the workspace "${name}". The bot's operator keeps it forever, so it can be brought back at any time with /ws restore ${name}`,
  }),
  cannotRecover: (id: string): Phrase => ({
    id: `Perubahan yang terputus di workspace ${id} gagal dibereskan. Akan dicoba lagi saat bot dinyalakan berikutnya.`,
    en: `A change to the workspace ${id} was cut short and could not be cleared up. The next start tries again.`,
  }),
  tooManyDeleted: (limit: number, days: number): Phrase => ({
    id: `Sudah ada ${limit} workspace terhapus yang masih disimpan ${days} hari. Tunggu dulu, atau kosongkan yang ini dengan /ws rm.`,
    en: `${limit} deleted workspaces are still being kept for ${days} days. Wait for that, or empty this one with /ws rm.`,
  }),
  isDeleted: (name: string): Phrase => ({
    id: `Workspace "${name}" sudah dihapus. Kembalikan dengan /ws restore, atau bikin yang baru dengan /ws new <nama>.`,
    en: `The workspace "${name}" was deleted. Bring it back with /ws restore, or create one with /ws new <name>.`,
  }),
  notDeleted: (name: string): Phrase => ({
    id: `Workspace "${name}" nggak sedang terhapus. Untuk mengembalikan file, pakai /ws undo.`,
    en: `The workspace "${name}" is not deleted. To bring files back, use /ws undo.`,
  }),
  restored: (name: string): Phrase => ({
    id: `Workspace "${name}" sudah kembali. Kalau tadinya punya situs, terbitkan lagi dengan /ws publish.`,
    en: `The workspace "${name}" is back. If it had a site, publish it again with /ws publish.`,
  }),
  idle: (names: readonly string[], days: number): Phrase => {
    const list = names.map((name) => `"${name}"`).join(', ');
    return {
      id: `Workspace ${list} sudah lama nggak dipakai, dan ${days} hari lagi akan dihapus beserta situsnya. Masih perlu? Cukup ketik /ws use ${names.length > 1 ? '<nama>' : names[0]}`,
      en: `Not used for a long time, and to be removed in ${days} days with any site: the workspace ${list}. Still needed? Just type /ws use ${names.length > 1 ? '<name>' : names[0]}`,
    };
  },
};
