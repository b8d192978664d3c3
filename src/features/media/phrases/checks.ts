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

export const sharpCheckPhrases = {
  works: { id: 'sharp bisa mengolah gambar di dalam sandbox.', en: 'sharp processes pictures in the sandbox.' },
  oldProcessor: {
    id: 'Foto dan stiker tidak bisa diolah: prosesor server ini tidak mendukung x86-64-v2 (SSE4.2), yang dibutuhkan sharp. Biasanya karena tipe CPU VPS-nya "kvm64" atau "qemu64". Minta penyedia hosting menggantinya ke "host", atau pindah ke node lain.',
    en: 'Photos and stickers cannot be processed: this server\'s processor lacks x86-64-v2 (SSE4.2), which sharp needs. Usually the virtual server\'s CPU type is "kvm64" or "qemu64". Ask your host to set it to "host", or move to another node.',
  },
  fails: (detail: string): Phrase => ({
    id: `sharp gagal jalan (${detail}), jadi foto dan stiker tidak bisa diolah. Coba install ulang bot-nya.`,
    en: `sharp failed to run (${detail}), so photos and stickers cannot be processed. Try reinstalling the bot.`,
  }),
};
