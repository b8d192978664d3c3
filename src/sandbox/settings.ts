import { choice, integer } from '../base/config/kinds.ts';
import { topic, type ValuesOf, type Variables } from '../base/config/settings.ts';

/** What the bot itself needs of the panel's allowance. */
const BOT_MEMORY_MB = 192;
/** Kept for the bot's own short jobs. It holds an ordinary photo or document. */
export const SHORT_JOB_MB = 64;
const LEAST_PROGRAM_MB = 128;

/** None where the budget is too small for that and a program. */
export function keptMemory({ CHILD_MEMORY_MB }: { readonly CHILD_MEMORY_MB: number }): number {
  return CHILD_MEMORY_MB >= LEAST_PROGRAM_MB + SHORT_JOB_MB ? SHORT_JOB_MB : 0;
}

/** A share of the memory that is left for programs. `SERVER_MEMORY` is 0 when it is unlimited. */
function childMemory({ SERVER_MEMORY }: Variables, share: (leftMb: number) => number): string | undefined {
  const allowance = Number(SERVER_MEMORY);
  return allowance > 0
    ? String(
        Math.max(LEAST_PROGRAM_MB, Math.floor(share(Math.min(allowance, 1_048_576) - BOT_MEMORY_MB - SHORT_JOB_MB))),
      )
    : undefined;
}

const title = { id: 'Menjalankan kode', en: 'Running code' };

export const CODE = topic('code', title, {
  RUN_TIMEOUT_SECONDS: {
    kind: integer(1, 600),
    default: '30',
    example: '60',
    about: { id: 'Batas waktu satu program, dalam detik.', en: 'Time limit for one program, in seconds.' },
  },
  RUN_CONCURRENCY: {
    kind: integer(1, 16),
    default: '2',
    example: '1',
    about: { id: 'Jumlah program yang boleh jalan bersamaan.', en: 'How many programs may run at once.' },
  },
  RUN_MEMORY_MB: {
    kind: integer(64, 65_536),
    default: '256',
    derive: (variables) => childMemory(variables, (leftMb) => Math.min(leftMb / 2, 512)),
    example: '384',
    about: {
      id: 'Batas memori satu program, dalam MB. Di panel, bawaannya setengah dari (memori server - 256), antara 128 dan 512.',
      en: "Memory limit of one program, in MB. Under a panel the default is half of (the server's memory - 256), from 128 to 512.",
    },
  },
  CHILD_MEMORY_MB: {
    kind: integer(64, 1_048_576),
    default: '1024',
    derive: (variables) => childMemory(variables, (leftMb) => leftMb + SHORT_JOB_MB),
    example: '512',
    about: {
      id: 'Memori untuk semua program yang dijalankan bot sekaligus, dalam MB; 64 di antaranya disisihkan untuk foto dan dokumen. Di panel, bawaannya memori server - 192.',
      en: "Memory for all the programs that the bot runs at once, in MB, of which 64 are kept for photos and documents. Under a panel the default is the server's memory - 192.",
    },
  },
  RUN_MIN_TIER: {
    kind: choice(['basic', 'partial', 'full']),
    default: 'partial',
    example: 'full',
    about: {
      id: 'Kalau sandbox server ini lebih lemah dari ini, hanya pemilik yang boleh menjalankan kode.',
      en: "When this server's sandbox is weaker than this, only owners may run code.",
    },
  },
  SANDBOX_MAX_TIER: {
    kind: choice(['basic', 'partial', 'full']),
    default: 'full',
    needsRestart: true,
    example: 'partial',
    about: {
      id: 'Membatasi tingkat sandbox, untuk menguji tingkat yang lebih lemah.',
      en: 'Caps the sandbox tier, to test the weaker ones.',
    },
  },
  SANDBOX_MAX_LANDLOCK_ABI: {
    kind: integer(1, 99),
    needsRestart: true,
    example: '1',
    about: {
      id: 'Membatasi versi Landlock, untuk meniru kernel lama saat menguji.',
      en: "Caps Landlock's version, to test what older kernels do.",
    },
  },
});

declare module '../base/config/settings.ts' {
  interface Settings extends ValuesOf<typeof CODE> {}
}
