import type { Phrase } from '../../../base/phrase.ts';
import { OTHER_IMAGE } from '../../../base/phrases.ts';

export const ffmpegCheckPhrases = {
  works: {
    id: 'ffmpeg bisa membuat voice note dan stiker di dalam sandbox.',
    en: 'ffmpeg makes voice notes and stickers in the sandbox.',
  },
  missing: {
    id: `ffmpeg tidak ada, jadi stiker dari video dan audio selain voice note tidak bisa diproses. Image bawaan egg sudah berisi ffmpeg. ${OTHER_IMAGE.id}`,
    en: `There is no ffmpeg, so video stickers and audio other than voice notes do not work. The egg's own images have it. ${OTHER_IMAGE.en}`,
  },
  fails: (encoder: string, detail: string): Phrase => ({
    id: `ffmpeg gagal memakai ${encoder} (${detail}), jadi sebagian audio atau stiker tidak bisa dibuat. ${OTHER_IMAGE.id}`,
    en: `ffmpeg failed with ${encoder} (${detail}), so some audio or stickers cannot be made. ${OTHER_IMAGE.en}`,
  }),
};
