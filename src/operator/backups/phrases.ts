import { joinPhrases, type Phrase } from '../../base/phrase.ts';
import { formatSize } from '../../base/size.ts';
import type { CleanupReport } from '../../base/store/folders.ts';
import { formatMoment } from '../../base/time.ts';
import type { Snapshot, SnapshotKind } from './catalog.ts';

export interface Taken {
  readonly name: string;
  readonly bytes: number;
  /** Workspaces whose files it lacks. */
  readonly leftOut: number;
}

export interface Restored {
  /** Where the replaced data went. */
  readonly aside: string;
  /** The replaced database was sound: its erasures and bans were carried over, and it can be brought back. */
  readonly hadPresent: boolean;
  readonly login: 'kept' | 'restored' | 'none';
}

const KINDS: Record<SnapshotKind, Phrase> = {
  nightly: { id: 'harian', en: 'nightly' },
  manual: { id: 'dari perintah backup', en: 'by the backup command' },
  upgrade: { id: 'sebelum pembaruan', en: 'before an upgrade' },
  replaced: { id: 'keadaan sebelum restore', en: 'the state before a restore' },
};

const LOGINS: Record<Restored['login'], Phrase | undefined> = {
  kept: { id: 'Login WhatsApp yang sekarang tetap dipakai.', en: 'The current WhatsApp login stays in use.' },
  restored: {
    id: 'Login WhatsApp hilang atau rusak, jadi diambil dari snapshot terbaru yang menyimpannya.',
    en: 'The WhatsApp login was lost or damaged, so it came from the newest snapshot that holds one.',
  },
  none: undefined,
};

const CARRIED_OVER: Phrase = {
  id: 'Pesan yang dihapus, ingatan yang dilupakan, /forget me, /reset, blokir, grup yang ditolak dan situs yang ditutup operator tetap berlaku, sejauh bisa dibaca dari database terakhir.',
  en: 'Deleted messages, forgotten memories, /forget me, /reset, blocks, revoked groups and take-downs stay in force, as far as they can be read from the last database.',
};

const NOT_CARRIED_OVER: Phrase = {
  id: 'Karena database terakhir hilang atau rusak, yang dihapus sesudah snapshot itu (termasuk lewat /forget me) muncul lagi, dan blokir serta penutupan situs sesudahnya perlu diulang.',
  en: 'Since the last database is lost or damaged, what was erased after that snapshot comes back, /forget me included, and later blocks and take-downs must be repeated.',
};

function describe({ takenAt, kind, bytes }: Snapshot, zone: string): Phrase {
  const moment = formatMoment(takenAt, zone);
  return {
    id: `${moment.id} (${KINDS[kind].id}, ${formatSize(bytes)})`,
    en: `${moment.en} (${KINDS[kind].en}, ${formatSize(bytes)})`,
  };
}

export const dataPhrases = {
  help: {
    backup: { id: 'backup         buat snapshot data sekarang', en: 'backup         take a snapshot of the data now' },
    restore: {
      id: 'restore        lihat daftar snapshot, lalu pulihkan salah satunya',
      en: 'restore        list the snapshots, then bring one back',
    },
    cleanup: {
      id: 'cleanup [coba] hapus yang kedaluwarsa; dengan coba, hanya dihitung',
      en: 'cleanup [dry]  remove what has expired; with dry, only count it',
    },
  },
  checking: (bytes: number): Phrase => ({
    id: `Memeriksa database (${formatSize(bytes)})…`,
    en: `Checking the database (${formatSize(bytes)})…`,
  }),
  taking: { id: 'Membuat snapshot…', en: 'Taking a snapshot…' },
  restoring: { id: 'Memulihkan snapshot…', en: 'Restoring the snapshot…' },
  stillTaking: (seconds: number): Phrase => ({
    id: `Masih membuat snapshot, sudah ${seconds} detik…`,
    en: `Still taking a snapshot, ${seconds} seconds so far…`,
  }),
  taken: ({ name, bytes, leftOut }: Taken): Phrase =>
    joinPhrases([
      {
        id: `Snapshot tersimpan di data/backups/${name} (${formatSize(bytes)}).`,
        en: `Snapshot saved in data/backups/${name} (${formatSize(bytes)}).`,
      },
      leftOut > 0 && {
        id: `File dari ${leftOut} workspace tidak ikut karena tidak muat atau sedang sibuk. Naikkan DISK_BUDGET_MB, atau andalkan backup panel untuk itu.`,
        en: `Workspaces left out because they did not fit or were busy: ${leftOut}. Raise DISK_BUDGET_MB, or rely on the panel's backup for them.`,
      },
    ]),
  nightlyFailed: {
    id: 'Snapshot harian gagal dan akan dicoba lagi besok.',
    en: 'The nightly snapshot failed and will be tried again tomorrow.',
  },
  noUpgradeSnapshot: {
    id: 'Database perlu diperbarui, tapi snapshot pengamannya gagal dibuat, jadi datanya tidak diubah.',
    en: 'The database needs an upgrade, but the snapshot before it failed, so the data was left as it is.',
  },
  noRoom: (bytes: number): Phrase => ({
    id: `Snapshot butuh ${formatSize(bytes)} dan tidak muat dalam DISK_BUDGET_MB. Naikkan nilainya, atau hapus file yang tidak perlu di data/.`,
    en: `A snapshot needs ${formatSize(bytes)}, which does not fit in DISK_BUDGET_MB. Raise it, or remove files that you don't need from data/.`,
  }),
  wayBackRemoved: {
    id: 'Keadaan sebelum restore terakhir dihapus supaya snapshot baru muat dalam DISK_BUDGET_MB. Restore itu tidak bisa dibatalkan lagi.',
    en: 'The state before the last restore was removed, so that a new snapshot fits in DISK_BUDGET_MB. That restore can no longer be taken back.',
  },
  diskFull: {
    id: 'Disk penuh atau tidak bisa ditulisi, jadi datanya tidak diubah. Hapus file yang tidak perlu, lalu coba lagi.',
    en: "The disk is full or cannot be written, so the data was left as it is. Remove files that you don't need, then try again.",
  },
  loginLeftOut: {
    id: 'Login WhatsApp rusak, jadi tidak ikut dalam snapshot ini. Ketik restore untuk mengambilnya dari snapshot sebelumnya.',
    en: 'The WhatsApp login is damaged, so this snapshot lacks it. Type restore to get it from an earlier one.',
  },
  lost: {
    id: 'Database rusak atau hilang. Saat dipulihkan, file yang rusak disisihkan, bukan ditimpa.',
    en: 'The database is damaged or gone. A restore sets the damaged file aside and does not overwrite it.',
  },
  setAside: (folder: string): Phrase => ({
    id: `Database rusak, dan sudah dipindahkan apa adanya ke ${folder}.`,
    en: `The database is damaged and was moved, as it is, to ${folder}.`,
  }),
  waiting: {
    id: 'Database hilang atau rusak. Bot memakai database kosong, dan WhatsApp belum disambungkan sampai kamu memilih.',
    en: 'The database was lost or damaged. The bot is on an empty one, and stays off WhatsApp until you choose.',
  },
  newest: (number: number, snapshot: Snapshot, zone: string): Phrase => ({
    id: `Snapshot terbaru: ${describe(snapshot, zone).id}. Ketik restore ${number} untuk memulihkannya.`,
    en: `The newest snapshot: ${describe(snapshot, zone).en}. Type restore ${number} to bring it back.`,
  }),
  nothingToRestore: {
    id: 'Tidak ada snapshot di data/backups/. Kalau punya backup panel, pulihkan dari tab Backups.',
    en: 'There is no snapshot in data/backups/. If you have a panel backup, restore it on the Backups tab.',
  },
  orEmpty: {
    id: 'Untuk mulai dari nol, ketik restore kosong.',
    en: 'To start from nothing, type restore empty.',
  },
  emptyWarning: {
    id: 'Bot akan lanjut tanpa riwayat, ingatan, blokir, pengingat dan workspace yang lama. Snapshot lama akan terhapus pada waktunya.',
    en: 'The bot will go on without its history, memories, blocks, reminders and workspaces. The old snapshots will expire in time.',
  },
  goingOnEmpty: { id: 'Bot lanjut dengan database kosong.', en: 'The bot goes on with an empty database.' },
  list: (snapshots: readonly Snapshot[], zone: string): Phrase =>
    joinPhrases([
      { id: 'Snapshot, dari yang terbaru:', en: 'Snapshots, newest first:' },
      ...snapshots.map((snapshot, index) => {
        const { id, en } = describe(snapshot, zone);
        return { id: `${index + 1}. ${id}`, en: `${index + 1}. ${en}` };
      }),
      { id: 'Ketik restore dan nomornya, contohnya: restore 1', en: 'Type restore and a number, such as: restore 1' },
    ]),
  noSuchSnapshot: { id: 'Nomor itu tidak ada di daftar.', en: 'That is not a number on the list.' },
  restoreWarning: (snapshot: Snapshot, zone: string, hasPresent: boolean): Phrase =>
    joinPhrases([
      {
        id: `Data akan kembali ke ${describe(snapshot, zone).id}. Semua yang terjadi sesudahnya disisihkan, dan file serta workspace yang sudah dihapus muncul lagi. Bot berhenti sebentar.`,
        en: `The data will go back to ${describe(snapshot, zone).en}. All that happened since is set aside, and files and workspaces that were removed come back. The bot pauses briefly.`,
      },
      hasPresent ? CARRIED_OVER : NOT_CARRIED_OVER,
    ]),
  badSnapshot: {
    id: 'Snapshot itu rusak, jadi tidak ada yang diubah. Ketik restore dan pilih yang lain.',
    en: 'That snapshot is damaged, so nothing was changed. Type restore and choose another.',
  },
  givenUp: { id: 'Dibatalkan, karena bot sedang berhenti.', en: 'Given up, because the bot is stopping.' },
  restoreUnderWay: {
    id: 'Pemulihan sedang berjalan. Tunggu sampai selesai.',
    en: 'A restore is under way. Wait until it is done.',
  },
  restored: ({ aside, hadPresent, login }: Restored): Phrase =>
    joinPhrases([
      { id: 'Snapshot sudah dipulihkan.', en: 'The snapshot is restored.' },
      hadPresent ? CARRIED_OVER : NOT_CARRIED_OVER,
      LOGINS[login],
      { id: `Data sebelumnya disisihkan ke ${aside}.`, en: `The earlier data was set aside in ${aside}.` },
      hadPresent && { id: 'Untuk membatalkan, ketik restore 1.', en: 'To go back to it, type restore 1.' },
    ]),
  cleanedUp: (report: CleanupReport, dry: boolean): Phrase => {
    const { media, generated, workspaces, snapshots } = report;
    const size = formatSize(Object.values(report).reduce((sum, { bytes }) => sum + bytes, 0));
    return {
      id: `${dry ? `Belum ada yang dihapus. Pembersihan akan membebaskan ${size}` : `Pembersihan selesai, ${size} dibebaskan`}. Media masuk: ${media.count}, file buatan bot: ${generated.count}, workspace: ${workspaces.count}, snapshot: ${snapshots.count}.`,
      en: `${dry ? 'Nothing was removed. Clean-up would free' : 'Clean-up freed'} ${size}. Received media: ${media.count}, generated files: ${generated.count}, workspaces: ${workspaces.count}, snapshots: ${snapshots.count}.`,
    };
  },
  clockInDoubt: {
    id: 'Jam server berselisih lebih dari dua hari dengan pembersihan terakhir. Untuk jaga-jaga kalau jamnya salah, tidak ada yang dihapus sampai tanggal baru itu bertahan 12 jam.',
    en: "The server's clock is more than two days from the last clean-up. In case it is wrong, nothing is removed until the new date has held for 12 hours.",
  },
  sound: (bytes: number): Phrase => ({
    id: `Database: utuh (${formatSize(bytes)}).`,
    en: `Database: intact (${formatSize(bytes)}).`,
  }),
  snapshotAge: (hours: number): Phrase => ({
    id: `Snapshot terbaru berumur ${hours} jam.`,
    en: `The newest snapshot is ${hours} h old.`,
  }),
  noSnapshotYet: { id: 'Belum ada snapshot.', en: 'There is no snapshot yet.' },
  takeOne: { id: 'Ketik backup untuk membuatnya sekarang.', en: 'Type backup to take one now.' },
  notMadeYet: {
    id: 'Database: akan dibuat saat bot pertama kali dijalankan.',
    en: 'Database: it will be made at the first start.',
  },
};
