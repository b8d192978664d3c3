import { LANGUAGES, type Phrase } from '../i18n/phrase.ts';
import { choice, flag, integer, type Kind, listOf, matching, phoneNumber, port, timeZone, url, word } from './kinds.ts';

export interface Setting<T = unknown> {
  readonly kind: Kind<T>;
  readonly about: Phrase;
  /** A valid value, for messages and docs. */
  readonly example: string;
  readonly default?: string;
  /** A default that depends on the panel's variables. It wins over `default`. */
  readonly derive?: (variables: Variables) => string | undefined;
  /** Never shown, logged or sent to a chat. */
  readonly secret?: boolean;
}

export type Variables = Readonly<Record<string, string | undefined>>;

/** What the bot itself needs of the panel's allowance, with room to spare. */
const BOT_MEMORY_MB = 256;

/** A share of the memory that is left for child processes. `SERVER_MEMORY` is 0 when it is unlimited. */
function childMemory({ SERVER_MEMORY }: Variables, share: (budget: number) => number): string | undefined {
  const allowance = Number(SERVER_MEMORY);
  return allowance > 0
    ? String(Math.max(128, Math.floor(share(Math.min(allowance, 1_048_576) - BOT_MEMORY_MB))))
    : undefined;
}

/** Every setting. The egg, `.env.example` and `docs/settings.md` are generated from this table. */
export const SETTINGS = {
  AI_BASE_URL: {
    kind: url('https', 'http'),
    example: 'https://openrouter.ai/api/v1',
    about: {
      id: 'Alamat layanan AI yang kompatibel dengan OpenAI, biasanya berakhiran /v1.',
      en: 'Address of an OpenAI-compatible AI service. It usually ends in /v1.',
    },
  },
  AI_API_KEY: {
    kind: listOf(word),
    secret: true,
    example: 'sk-abc123',
    about: {
      id: 'API key untuk layanan AI itu. Beberapa key dipisah koma dan dicoba berurutan.',
      en: 'API key for that service. Several keys, separated by commas, are tried in order.',
    },
  },
  AI_MODEL: {
    kind: listOf(word),
    example: 'google/gemini-2.5-flash',
    about: {
      id: 'Nama model, yang harus mendukung tool calling. Beberapa model dipisah koma dan dicoba berurutan.',
      en: 'Name of a model that supports tool calling. Several models, separated by commas, are tried in order.',
    },
  },
  AI_BACKEND: {
    kind: choice(['gateway', 'claude-cli']),
    default: 'gateway',
    example: 'claude-cli',
    about: {
      id: 'gateway: layanan di AI_BASE_URL. claude-cli: program claude dengan API key Anthropic; di panel, tekan Reinstall Server untuk memasangnya (sekitar 330 MB).',
      en: 'gateway: the service at AI_BASE_URL. claude-cli: the claude program with an Anthropic API key; on a panel, press Reinstall Server to install it (about 330 MB).',
    },
  },
  CLAUDE_CLI_PATH: {
    kind: matching(/^\P{Cc}+$/u, { id: 'lokasi sebuah file', en: 'the path of a file' }),
    example: '/usr/local/bin/claude',
    about: {
      id: 'Lokasi program claude. Kalau kosong, dicari di folder bin, lalu di PATH.',
      en: 'Where the claude program is. If empty, the bin folder is searched, then PATH.',
    },
  },
  AI_FALLBACK_BASE_URL: {
    kind: url('https', 'http'),
    example: 'https://api.groq.com/openai/v1',
    about: {
      id: 'Alamat layanan AI cadangan, dipakai saat yang utama gagal.',
      en: 'Address of a second AI service, used when the first fails.',
    },
  },
  AI_FALLBACK_API_KEY: {
    kind: listOf(word),
    secret: true,
    example: 'gsk_abc123',
    about: {
      id: 'Satu atau beberapa API key untuk layanan cadangan.',
      en: 'One or more API keys for the second service.',
    },
  },
  AI_FALLBACK_MODEL: {
    kind: listOf(word),
    example: 'openai/gpt-oss-120b',
    about: {
      id: 'Satu atau beberapa model di layanan cadangan. Kalau kosong, sama dengan AI_MODEL.',
      en: 'One or more models of the second service. If empty, the same as AI_MODEL.',
    },
  },
  AI_MAX_STEPS: {
    kind: integer(2, 100),
    default: '16',
    example: '24',
    about: { id: 'Batas panggilan AI untuk satu jawaban.', en: 'Most AI calls for one answer.' },
  },
  AI_TURN_SECONDS: {
    kind: integer(1, 3600),
    default: '240',
    example: '600',
    about: { id: 'Batas waktu untuk satu jawaban, dalam detik.', en: 'Time limit for one answer, in seconds.' },
  },
  AI_REQUEST_SECONDS: {
    kind: integer(1, 3600),
    default: '100',
    example: '300',
    about: {
      id: 'Berapa detik satu panggilan AI ditunggu sebelum pindah ke key atau model berikutnya.',
      en: 'Seconds to wait for one AI call before trying the next key or model.',
    },
  },
  AI_MAX_OUTPUT_TOKENS: {
    kind: integer(64, 200_000),
    default: '4096',
    example: '8192',
    about: { id: 'Batas panjang satu balasan AI, dalam token.', en: 'Longest single reply of the AI, in tokens.' },
  },
  AI_CONTEXT_TOKENS: {
    kind: integer(3000, 1_000_000),
    default: '16000',
    example: '6000',
    about: {
      id: 'Ukuran maksimal satu permintaan ke AI, dalam token. Kecilkan untuk model lokal atau paket gratis yang sempit.',
      en: 'Largest request to the AI, in tokens. Lower it for a local model or a tight free tier.',
    },
  },
  SHARE_PHONE_NUMBERS: {
    kind: flag,
    default: 'false',
    example: 'true',
    about: {
      id: 'true: nomor telepon di dalam pesan dikirim ke layanan AI apa adanya.',
      en: 'true: phone numbers in messages go to the AI service as they are.',
    },
  },
  USER_REQUESTS_PER_MINUTE: {
    kind: integer(0, 10_000),
    default: '12',
    example: '5',
    about: {
      id: 'Batas pertanyaan ke AI per orang per menit; perintah boleh lima kali lipatnya. 0: tanpa batas.',
      en: 'Questions to the AI that one person may ask in a minute; five times as many commands. 0: no limit.',
    },
  },
  USER_DAILY_TOKENS: {
    kind: integer(0, 1_000_000_000),
    default: '400000',
    example: '100000',
    about: {
      id: 'Jatah token per orang per hari. 0: tanpa batas.',
      en: 'Tokens that one person may use in a day. 0: no limit.',
    },
  },
  GROUP_DAILY_TOKENS: {
    kind: integer(0, 1_000_000_000),
    default: '1500000',
    example: '500000',
    about: {
      id: 'Jatah token per grup per hari. 0: tanpa batas.',
      en: 'Tokens that one group may use in a day. 0: no limit.',
    },
  },
  TOTAL_DAILY_TOKENS: {
    kind: integer(0, 1_000_000_000),
    default: '5000000',
    example: '1000000',
    about: {
      id: 'Jatah token seluruh bot per hari. 0: tanpa batas.',
      en: 'Tokens that the whole bot may use in a day. 0: no limit.',
    },
  },
  OWNER_NUMBERS: {
    kind: listOf(phoneNumber),
    example: '0812-3456-7890',
    about: {
      id: 'Nomor WhatsApp pemilik bot (nomormu sendiri, bukan nomor bot). Pisahkan dengan koma.',
      en: "WhatsApp numbers of the bot's owners (your own number, not the bot's), separated by commas.",
    },
  },
  WHO_MAY_USE: {
    kind: choice(['known', 'everyone']),
    default: 'known',
    example: 'everyone',
    about: {
      id: 'known: hanya pemilik, grup yang berisi atau diizinkan pemilik, dan anggota grup itu. everyone: siapa saja yang tahu nomor bot.',
      en: "known: only owners, groups that hold an owner or that one approved, and those groups' members. everyone: anyone who has the bot's number.",
    },
  },
  BACKLOG_MINUTES: {
    kind: integer(1, 10_080),
    default: '15',
    example: '60',
    about: {
      id: 'Permintaan yang masuk saat bot mati hanya dijawab kalau umurnya belum sekian menit.',
      en: 'A request that came while the bot was away is answered only if it is younger than this many minutes.',
    },
  },
  TURN_CONCURRENCY: {
    kind: integer(1, 64),
    default: '8',
    example: '2',
    about: { id: 'Jumlah chat yang dijawab AI bersamaan.', en: 'How many chats the AI answers at once.' },
  },
  BOT_LANGUAGE: {
    kind: choice(LANGUAGES),
    default: 'id',
    example: 'en',
    about: { id: 'Bahasa bot dan konsol: id atau en.', en: 'Language of the bot and its console: id or en.' },
  },
  BOT_TIMEZONE: {
    kind: timeZone,
    default: 'Asia/Jakarta',
    example: 'Asia/Makassar',
    about: { id: 'Zona waktu bot.', en: "The bot's time zone." },
  },
  WA_ENABLED: {
    kind: flag,
    default: 'true',
    example: 'false',
    about: {
      id: 'false: tidak tersambung ke WhatsApp; hanya konsol dan playground.',
      en: 'false: no connection to WhatsApp; console and playground only.',
    },
  },
  WA_PAIRING_NUMBER: {
    kind: phoneNumber,
    example: '0812-3456-7890',
    about: {
      id: 'Nomor WhatsApp yang dipakai bot. Kalau diisi, konsol menampilkan kode tautan 8 karakter; kalau kosong, kode QR.',
      en: 'The WhatsApp number that the bot uses. If set, the console shows an 8-character pairing code; if empty, a QR code.',
    },
  },
  WA_CHAT_GAP_MS: {
    kind: integer(0, 60_000),
    default: '1500',
    example: '3000',
    about: {
      id: 'Jeda antarpesan bot dalam satu chat, dalam milidetik, setelah 4 pesan beruntun. 0: tanpa jeda.',
      en: "Milliseconds between the bot's messages in one chat, after a burst of 4. 0: no gap.",
    },
  },
  WA_SENDS_PER_MINUTE: {
    kind: integer(0, 6000),
    default: '40',
    example: '20',
    about: {
      id: 'Batas pesan bot per menit untuk semua chat, setelah 10 pesan beruntun. 0: tanpa batas.',
      en: 'The most messages that the bot sends per minute over all chats, after a burst of 10. 0: no limit.',
    },
  },
  WA_WEB_VERSION: {
    kind: matching(/^\d{1,10}\.\d{1,10}\.\d{1,10}$/, {
      id: 'tiga angka yang dipisah titik',
      en: 'three numbers with dots between them',
    }),
    example: '2.3000.1043857760',
    about: {
      id: 'Versi WhatsApp Web yang dipakai. Kalau kosong, dicari otomatis.',
      en: 'The WhatsApp Web version to announce. If empty, it is looked up.',
    },
  },
  WA_SOCKET_URL: {
    kind: url('wss', 'ws'),
    example: 'ws://127.0.0.1:8080/ws/chat',
    about: {
      id: 'Pengganti alamat soket WhatsApp, untuk proxy dan pengujian.',
      en: "Replaces WhatsApp's socket address, for proxies and tests.",
    },
  },
  WA_MEDIA_URL: {
    kind: url('https', 'http'),
    example: 'http://127.0.0.1:8081',
    about: {
      id: 'Pengganti alamat unduhan media WhatsApp, untuk proxy dan pengujian.',
      en: "Replaces WhatsApp's media download address, for proxies and tests.",
    },
  },
  PORT: {
    kind: port,
    default: '3000',
    derive: ({ SERVER_PORT }) => SERVER_PORT,
    example: '3000',
    about: {
      id: 'Port untuk halaman admin dan API. Di panel, bawaannya port utama server.',
      en: "Port of the admin pages and the API. Under a panel the default is the server's main port.",
    },
  },
  HOST: {
    kind: matching(/^[\w.:-]+$/, { id: 'alamat IP atau nama host', en: 'an IP address or a host name' }),
    default: '127.0.0.1',
    derive: ({ P_SERVER_UUID, SERVER_PORT }) => (P_SERVER_UUID || SERVER_PORT ? '0.0.0.0' : undefined),
    example: '0.0.0.0',
    about: {
      id: 'Alamat tempat bot menerima koneksi. Di panel, bawaannya 0.0.0.0.',
      en: 'Address that the bot listens on. Under a panel the default is 0.0.0.0.',
    },
  },
  SITE_PORT: {
    kind: port,
    example: '25566',
    about: {
      id: 'Port kedua, khusus untuk situs buatan anggota (di panel: alokasi tambahan di tab Network). Kalau kosong, situs memakai port utama.',
      en: "A second port, only for members' sites (under a panel: an extra allocation on the Network tab). If empty, sites share the main port.",
    },
  },
  PUBLIC_URL: {
    kind: url('https', 'http'),
    example: 'http://node1.example.com:25566',
    about: {
      id: 'Alamat untuk membuka situs dari luar, lengkap dengan port-nya. Dipakai di tautan yang dikirim bot. Kalau kosong, diambil dari alamat server.',
      en: "The address at which people reach the sites, with its port. The bot's links start with it. If empty, it is derived from the server's address.",
    },
  },
  CONFIG_TOKEN: {
    kind: matching(/^[\x21-\x7e]{16,256}$/, {
      id: '16 sampai 256 karakter tanpa spasi, supaya tidak bisa ditebak',
      en: '16 to 256 characters without spaces, so that it cannot be guessed',
    }),
    secret: true,
    example: 'make-up-a-long-random-text',
    about: {
      id: 'Sandi untuk API admin. Kalau kosong, API-nya mati.',
      en: 'Password of the admin API. If empty, the API is off.',
    },
  },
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
    derive: (variables) => childMemory(variables, (budget) => Math.min(budget / 2, 512)),
    example: '384',
    about: {
      id: 'Batas memori satu program, dalam MB. Di panel, bawaannya setengah dari (memori server - 256), antara 128 dan 512.',
      en: "Memory limit of one program, in MB. Under a panel the default is half of (the server's memory - 256), from 128 to 512.",
    },
  },
  CHILD_MEMORY_MB: {
    kind: integer(64, 1_048_576),
    default: '1024',
    derive: (variables) => childMemory(variables, (budget) => budget),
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
    example: 'partial',
    about: {
      id: 'Membatasi tingkat sandbox, untuk menguji tingkat yang lebih lemah.',
      en: 'Caps the sandbox tier, to test the weaker ones.',
    },
  },
  SANDBOX_MAX_LANDLOCK_ABI: {
    kind: integer(1, 99),
    example: '1',
    about: {
      id: 'Membatasi versi Landlock, untuk meniru kernel lama saat menguji.',
      en: "Caps Landlock's version, to test what older kernels do.",
    },
  },
  WORKSPACE_QUOTA_MB: {
    kind: integer(1, 100_000),
    default: '50',
    example: '100',
    about: { id: 'Ukuran maksimal satu workspace, dalam MB.', en: 'Largest size of one workspace, in MB.' },
  },
  NPM_REGISTRY_URL: {
    kind: url('https', 'http'),
    default: 'https://registry.npmjs.org',
    example: 'http://127.0.0.1:4873',
    about: { id: 'Registry asal paket npm untuk /ws install.', en: 'Where /ws install gets npm packages.' },
  },
  PYPI_INDEX_URL: {
    kind: url('https', 'http'),
    default: 'https://pypi.org/simple',
    example: 'http://127.0.0.1:3141/simple',
    about: { id: 'Indeks asal paket Python untuk /ws install.', en: 'Where /ws install gets Python packages.' },
  },
  DISK_BUDGET_MB: {
    kind: integer(1, 10_000_000),
    default: '700',
    example: '4000',
    about: {
      id: 'Ukuran maksimal seluruh folder data/, dalam MB. Isi sekitar 300 MB di bawah batas disk server, karena panel mematikan server yang melewatinya.',
      en: "Largest size of all of data/, in MB. Keep it about 300 MB below the server's disk limit, because a panel stops a server that passes that.",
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
  LOG_LEVEL: {
    kind: choice(['debug', 'info', 'warn', 'error']),
    default: 'info',
    example: 'debug',
    about: { id: 'Seberapa rinci catatan di konsol.', en: 'How much the console log says.' },
  },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

type ValueOf<S> = S extends Setting<infer T> ? (S extends { default: string } ? T : T | undefined) : never;

/** Parts read a setting when they use it and keep no copy. */
export type Settings = { readonly [Name in SettingName]: ValueOf<(typeof SETTINGS)[Name]> } & {
  /** The panel's `SERVER_IP`: the address of the host, not of the container. */
  readonly serverIp: string | undefined;
};

export const SETTING_ENTRIES = Object.entries(SETTINGS) as readonly [SettingName, Setting][];
