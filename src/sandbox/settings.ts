import { choice, integer } from '../base/config/kinds.ts';
import { topic, type ValuesOf, type Variables } from '../base/config/settings.ts';

/** What the bot itself needs of the panel's allowance, with room to spare. */
const BOT_MEMORY_MB = 256;

/** A share of the memory that is left for child processes. `SERVER_MEMORY` is 0 when it is unlimited. */
function childMemory({ SERVER_MEMORY }: Variables, share: (diskBudget: number) => number): string | undefined {
  const allowance = Number(SERVER_MEMORY);
  return allowance > 0
    ? String(Math.max(128, Math.floor(share(Math.min(allowance, 1_048_576) - BOT_MEMORY_MB))))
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
    derive: (variables) => childMemory(variables, (diskBudget) => Math.min(diskBudget / 2, 512)),
    example: '384',
    about: {
      id: 'Batas memori satu program, dalam MB. Di panel, bawaannya setengah dari (memori server - 256), antara 128 dan 512.',
      en: "Memory limit of one program, in MB. Under a panel the default is half of (the server's memory - 256), from 128 to 512.",
    },
  },
  CHILD_MEMORY_MB: {
    kind: integer(64, 1_048_576),
    default: '1024',
    derive: (variables) => childMemory(variables, (diskBudget) => diskBudget),
    example: '512',
    about: {
      id: 'Memori untuk semua program yang dijalankan bot sekaligus, dalam MB. Di panel, bawaannya memori server - 256.',
      en: "Memory for all the programs that the bot runs at once, in MB. Under a panel the default is the server's memory - 256.",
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
