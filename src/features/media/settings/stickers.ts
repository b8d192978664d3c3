import { matching } from '../../../base/config/kinds.ts';
import type { Setting } from '../../../base/config/setting.ts';

const label = matching(/^[^\p{Cc}]{1,64}$/u, {
  id: 'satu baris teks, paling banyak 64 karakter',
  en: 'one line of text, at most 64 characters',
});

export const STICKERS = {
  STICKER_PACK: {
    kind: label,
    default: 'AI-Haikaru',
    example: 'Stiker Kelas',
    about: {
      id: 'Nama paket yang muncul saat stiker buatan bot diketuk.',
      en: "The pack name that shows when someone taps one of the bot's stickers.",
    },
  },
  STICKER_AUTHOR: {
    kind: label,
    example: 'XII IPA 2',
    about: {
      id: 'Nama pembuat, di samping nama paket stiker.',
      en: "The author, shown beside the sticker pack's name.",
    },
  },
} as const satisfies Record<string, Setting>;
