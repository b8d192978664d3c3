import type { Phrase } from '../../base/phrase.ts';

export const agentPhrases = {
  enoughPhotos: (count: number): Phrase => ({
    id: `Satu jawaban cuma bisa membuka ${count} foto.`,
    en: `One answer can open only ${count} photos.`,
  }),
  notSetUp: (missing: readonly string[]): Phrase => ({
    id: `Aku belum bisa diajak ngobrol: operatorku perlu mengisi ${missing.join(' dan ')} dulu. Perintah tetap jalan kok, coba /help.`,
    en: `I can't chat yet: my operator has to set ${missing.join(' and ')} first. Commands do work, so try /help.`,
  }),
  unavailable: {
    id: 'Maaf, otakku lagi nggak bisa dihubungi. Coba lagi sebentar lagi ya.',
    en: "Sorry, I can't reach my brain right now. Please try again in a little while.",
  },
  tookTooLong: {
    id: 'Maaf, ini kelamaan jadi aku hentikan. Coba lagi, atau pecah jadi permintaan yang lebih kecil ya.',
    en: 'Sorry, this took too long, so I stopped. Try again, or split it into smaller requests.',
  },
  outOfSteps: {
    id: 'Langkahnya kebanyakan, jadi aku berhenti sebelum selesai. Bilang "lanjut" kalau mau diteruskan, atau minta sebagian dulu.',
    en: 'That took too many steps, so I stopped before it was finished. Say "continue" if you want me to go on, or ask for one part first.',
  },
  deadlinePassed: (seconds: number): Phrase => ({
    id: `Sebuah jawaban dihentikan setelah ${seconds} detik. Kalau layanan AI-mu memang lambat, naikkan AI_TURN_SECONDS.`,
    en: `An answer was stopped after ${seconds} seconds. If your AI service is slow, raise AI_TURN_SECONDS.`,
  }),
};
