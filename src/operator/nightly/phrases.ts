import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { formatSize } from '../../base/size.ts';

/** In bytes. `free` is what the file system has left. */
export type DiskUse = Readonly<Record<'history' | 'workspaces' | 'snapshots' | 'media' | 'budget' | 'free', number>>;

const USES = {
  history: (size: string): Phrase => ({
    id: `- Riwayat chat: ${size}. Ketik "pangkas 90 hari" di console untuk melihat berapa yang bisa dihapus.`,
    en: `- Chat history: ${size}. Type "prune 90 days" in the console to see how much could go.`,
  }),
  workspaces: (size: string): Phrase => ({
    id: `- Workspace: ${size}. Ketik "workspaces" di console untuk melihat yang terbesar.`,
    en: `- Workspaces: ${size}. Type "workspaces" in the console to see the largest.`,
  }),
  snapshots: (size: string): Phrase => ({
    id: `- Snapshot: ${size}. Yang lama di data/backups dan data/damaged boleh diunduh lalu dihapus.`,
    en: `- Snapshots: ${size}. Old ones in data/backups and data/damaged can be downloaded and deleted.`,
  }),
  media: (size: string): Phrase => ({
    id: `- Foto dan file: ${size}. Yang paling lama terhapus sendiri saat DISK_BUDGET_MB tercapai.`,
    en: `- Photos and files: ${size}. The oldest go by themselves at DISK_BUDGET_MB.`,
  }),
};

export const diskPhrases = {
  fillingUp: (use: DiskUse, isDiskItself: boolean): Phrase =>
    joinPhrases([
      isDiskItself
        ? {
            id: `Disk server tinggal ${formatSize(use.free)}. Tambah disk, atau kurangi isinya:`,
            en: `The server's disk has only ${formatSize(use.free)} left. Add disk space, or make room:`,
          }
        : {
            id: `Data bot mendekati DISK_BUDGET_MB (${formatSize(use.budget)}). Kalau penuh, file baru ditolak dan snapshot gagal. Naikkan nilainya kalau disk server masih longgar, atau kurangi isinya:`,
            en: `The bot's data is nearing DISK_BUDGET_MB (${formatSize(use.budget)}). Once it is full, new files are refused and snapshots fail. Raise it if the server's disk has room, or make room:`,
          },
      ...(Object.keys(USES) as (keyof typeof USES)[])
        .filter((kind) => use[kind] > 0)
        .sort((a, b) => use[b] - use[a])
        .map((kind) => USES[kind](formatSize(use[kind]))),
    ]),
  cannotShrink: {
    id: 'Database belum bisa mengecil: file-nya perlu ditulis ulang sekali, dan itu butuh ruang sebesar isinya. Ruang bekas pesan yang dihapus tetap dipakai lagi. Kosongkan ruang, misalnya dengan pangkas, lalu restart.',
    en: 'The database cannot shrink yet: its file must be rewritten once, which needs as much room as its contents. Erased space is still reused. Make room, for example with prune, and restart.',
  },
  stillRewriting: (seconds: number): Phrase => ({
    id: `Masih menulis ulang database supaya bisa mengecil (${seconds} detik)…`,
    en: `Still rewriting the database so that it can shrink (${seconds} s)…`,
  }),
};
