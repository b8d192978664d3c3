import type { Failure } from '../../../ai/providers/gateway/failure.ts';
import type { Phrase } from '../../../base/phrase.ts';

/** The first word of its settings. */
export type ServiceName = 'TRANSCRIBE' | 'SPEECH' | 'IMAGE';

const NAMES: Readonly<Record<ServiceName, Phrase>> = {
  TRANSCRIBE: { id: 'Layanan transkripsi', en: 'The transcription service' },
  SPEECH: { id: 'Layanan suara', en: 'The speech service' },
  IMAGE: { id: 'Layanan gambar', en: 'The image service' },
};

const OPTIONS: Readonly<Record<ServiceName, string>> = {
  TRANSCRIBE: 'TRANSCRIBE_MODEL',
  SPEECH: 'SPEECH_MODEL, SPEECH_VOICE, SPEECH_FORMAT',
  IMAGE: 'IMAGE_MODEL, IMAGE_SIZE',
};

export const servicePhrases = {
  unavailable: (name: ServiceName): Phrase => ({
    id: `${NAMES[name].id} lagi bermasalah. Coba lagi nanti; kalau masih begini, kabari operatorku ya.`,
    en: `${NAMES[name].en} is not working right now. Try again later, and tell my operator if it lasts.`,
  }),
  declined: {
    TRANSCRIBE: {
      id: 'Layanan transkripsi menolak rekaman itu. Coba rekam ulang, atau ketik saja ya.',
      en: 'The transcription service would not take that recording. Record it again, or type it.',
    },
    SPEECH: {
      id: 'Layanan suara menolak teks itu. Coba kalimat lain atau yang lebih pendek.',
      en: 'The speech service would not take that text. Try other words, or fewer.',
    },
    IMAGE: {
      id: 'Layanan gambar menolak permintaan itu. Coba deskripsi yang lain.',
      en: 'The image service would not draw that. Try another description.',
    },
  },
  numberLeftOut: {
    id: 'Nomor teleponnya aku lewati, supaya tidak terkirim ke layanan luar.',
    en: 'I left the phone number out, so that it does not go to an outside service.',
  },
  report: (name: ServiceName, problem: Phrase): Phrase => ({
    id: `${NAMES[name].id} ${problem.id}`,
    en: `${NAMES[name].en} ${problem.en}`,
  }),
  problem,
};

function problem(name: ServiceName, { kind }: Failure): Phrase {
  switch (kind) {
    case 'bad-key':
      return { id: `menolak API key-nya. Periksa ${name}_API_KEY.`, en: `refuses the key. Check ${name}_API_KEY.` };
    case 'rate-limit':
    case 'daily-quota':
    case 'no-credit':
      return {
        id: 'bilang batas, kuota atau saldonya habis. Tunggu, atau isi ulang.',
        en: 'says that a limit, a quota or the credit is used up. Wait, or top it up.',
      };
    case 'timeout':
      return {
        id: 'terlalu lama menjawab. Kalau sering, naikkan AI_REQUEST_SECONDS.',
        en: 'took too long. If that is frequent, raise AI_REQUEST_SECONDS.',
      };
    case 'outage':
      return { id: 'sedang gangguan. Biasanya pulih sendiri.', en: 'has an outage. That usually passes.' };
    case 'unreachable':
      return {
        id: `tidak bisa dihubungi. Periksa ${name}_BASE_URL.`,
        en: `cannot be reached. Check ${name}_BASE_URL.`,
      };
    case 'no-model':
    case 'bad-address':
    case 'bad-reply':
      return {
        id: `tidak memberi hasil yang bisa dipakai. Periksa ${name}_BASE_URL dan ${name}_MODEL.`,
        en: `gave no usable result. Check ${name}_BASE_URL and ${name}_MODEL.`,
      };
    default:
      return {
        id: `menolak sebuah permintaan. Kalau semuanya ditolak, periksa ${OPTIONS[name]}.`,
        en: `declined a request. If it declines them all, check ${OPTIONS[name]}.`,
      };
  }
}
