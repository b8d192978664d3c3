import { integer } from './kinds.ts';
import type { Setting } from './setting.ts';

export const STORAGE = {
  DISK_BUDGET_MB: {
    kind: integer(1, 10_000_000),
    default: '700',
    example: '4000',
    about: {
      id: 'Ukuran maksimal seluruh folder data/, dalam MB. Isi sekitar 300 MB di bawah batas disk server, karena panel mematikan server yang melewatinya.',
      en: "Largest size of all of data/, in MB. Keep it about 300 MB below the server's disk limit, because a panel stops a server that passes that.",
    },
  },
  BACKUP_RETENTION_DAYS: {
    kind: integer(1, 365),
    default: '7',
    example: '3',
    about: {
      id: 'Berapa hari snapshot disimpan. Selama itu pula data yang sudah dihapus masih ada di dalamnya. Snapshot terbaru selalu disimpan.',
      en: 'Days that snapshots are kept, and so for which erased data lives on in them. The newest is always kept.',
    },
  },
  MEDIA_RETENTION_DAYS: {
    kind: integer(1, 3650),
    default: '30',
    example: '14',
    about: { id: 'Berapa hari foto dan file kiriman disimpan.', en: 'Days that received photos and files are kept.' },
  },
  GENERATED_RETENTION_DAYS: {
    kind: integer(1, 3650),
    default: '7',
    example: '3',
    about: { id: 'Berapa hari file buatan bot disimpan.', en: 'Days that files made by the bot are kept.' },
  },
  WORKSPACE_IDLE_DAYS: {
    kind: integer(1, 3650),
    default: '30',
    example: '90',
    about: {
      id: 'Workspace yang tidak dipakai selama sekian hari akan dihapus.',
      en: 'A workspace that nobody uses for this many days is removed.',
    },
  },
  DELETED_WORKSPACE_DAYS: {
    kind: integer(1, 365),
    default: '7',
    example: '3',
    about: {
      id: 'Berapa hari workspace yang dihapus masih bisa dikembalikan.',
      en: 'Days for which a deleted workspace can be brought back.',
    },
  },
} as const satisfies Record<string, Setting>;
