import { type Phrase, verbatim } from '../../../base/phrase.ts';
import type { Usage } from '../../../chat/actions/action.ts';
import type { GroupOptions } from '../store.ts';

const JOIN: Record<GroupOptions['join'], Phrase> = {
  off: { id: 'mati', en: 'off' },
  react: { id: 'reaksi saja', en: 'reactions only' },
  chat: { id: 'reaksi dan komentar', en: 'reactions and remarks' },
};

function clock(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

export const groupOptionPhrases = {
  about: { id: 'atur sambutan, nimbrung, dan /everyone', en: 'set up welcomes, joining in and /everyone' },
  usage: {
    everyone: {
      syntax: { id: '/atur everyone admin|semua', en: '/set everyone admins|all' },
      about: { id: 'siapa yang boleh memanggil semua anggota', en: 'who may call everyone' },
    },
    welcome: {
      syntax: { id: '/atur sambutan on|off|<teks>', en: '/set welcome on|off|<text>' },
      about: { id: 'sambut anggota baru, boleh dengan teksmu', en: 'greet new members, with your text if you like' },
    },
    join: {
      syntax: { id: '/atur nimbrung off|reaksi|ngobrol', en: '/set join off|react|chat' },
      about: {
        id: 'sesekali ikut tanpa diminta; obrolan terbaru dikirim ke AI',
        en: 'join in unasked now and then; recent messages go to the AI',
      },
    },
    quiet: {
      syntax: { id: '/atur tenang 22.00-06.00|off', en: '/set quiet 22:00-06:00|off' },
      about: {
        id: 'jam tanpa sambutan, nimbrung dan kabar tabel',
        en: 'hours without welcomes, joining in or news of tables',
      },
    },
    cap: {
      syntax: { id: '/atur batas <1-20>', en: '/set cap <1-20>' },
      about: { id: 'paling banyak nimbrung berapa kali sehari', en: 'how often a day I may join in' },
    },
  } satisfies Record<string, Usage>,
  writeAs: ({ syntax, about }: Usage): Phrase => ({
    id: `Isiannya belum cocok. Tulis begini: ${syntax.id} (${about.id}).`,
    en: `That value does not fit. Write it as: ${syntax.en} (${about.en}).`,
  }),
  unknown: {
    id: 'Pengaturan itu nggak ada. Pilihannya: everyone, sambutan, nimbrung, tenang, batas. Lihat /help atur.',
    en: 'There is no such option. Choose from everyone, welcome, join, quiet and cap. See /help set.',
  },
  current({ everyone, welcome, welcomeText, join, quiet, cap }: GroupOptions, zone: string): Phrase {
    const hours = quiet ? verbatim(`${clock(quiet.from)}–${clock(quiet.until)} (${zone})`) : JOIN.off;
    const words = welcomeText ? ` — ${welcomeText}` : '';
    return {
      id: `*Pengaturan grup ini*
/everyone: ${everyone === 'all' ? 'semua anggota' : 'admin saja'}
Sambutan: ${welcome ? `nyala${words}` : 'mati'}
Nimbrung: ${JOIN[join].id} (batas ${cap} kali sehari)
Jam tenang: ${hours.id}

Cara mengubahnya: /help atur`,
      en: `*This group's options*
/everyone: ${everyone === 'all' ? 'all members' : 'admins only'}
Welcome: ${welcome ? `on${words}` : 'off'}
Joining in: ${JOIN[join].en} (cap: ${cap} a day)
Quiet hours: ${hours.en}

To change them: /help set`,
    };
  },
};
