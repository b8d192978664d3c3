import type { Failure } from '../agent/backends/gateway/failure.ts';
import type { Route } from '../agent/backends/gateway/routes.ts';
import type { Phrase } from './phrase.ts';

export const gatewayPhrases = {
  alert: (cause: Phrase): Phrase => ({
    id: `Aku lagi nggak bisa menjawab siapa pun karena AI-ku bermasalah:\n\n${cause.id}\n\nPerintah tetap jalan. Aku kabari sekali ini saja sampai pulih.`,
    en: `I can't answer anyone, because my AI is failing:\n\n${cause.en}\n\nCommands still work. I won't write about this again until it has recovered.`,
  }),
  alertFailed: {
    id: 'Owner gagal dikabari soal gangguan AI.',
    en: 'The owners could not be told about the AI failure.',
  },
  fallbackWithoutAddress: {
    id: 'Layanan AI cadangan tidak dipakai karena AI_FALLBACK_BASE_URL kosong.',
    en: 'The fallback AI service is not used, because AI_FALLBACK_BASE_URL is empty.',
  },
};

export function describeFailure(route: Route, failure: Failure): Phrase {
  const { id, en } = problem(route, failure);
  const where = [route.model, route.key && `key #${route.keyNumber}`, failure.status && `HTTP ${failure.status}`]
    .filter(Boolean)
    .join(', ');
  return { id: `Layanan AI di ${route.url} ${id} [${where}]`, en: `The AI service at ${route.url} ${en} [${where}]` };
}

function problem({ prefix }: Route, { kind }: Failure): Phrase {
  const [url, key, model] = [`${prefix}_BASE_URL`, `${prefix}_API_KEY`, `${prefix}_MODEL`];
  switch (kind) {
    case 'rate-limit':
      return {
        id: `membatasi laju permintaan. Kalau sering, tambah model di ${model}.`,
        en: `is limiting the rate of requests. If that is frequent, add a model to ${model}.`,
      };
    case 'daily-quota':
      return {
        id: `bilang kuotanya habis. Tunggu sampai terisi lagi, atau tambah model di ${model}.`,
        en: `says that the quota is used up. Wait for it to renew, or add a model to ${model}.`,
      };
    case 'no-credit':
      return {
        id: `bilang saldonya habis. Isi ulang, atau ganti ${key}.`,
        en: `says that the credit has run out. Top it up, or change ${key}.`,
      };
    case 'bad-key':
      return { id: `tidak menerima key-nya. Periksa ${key}.`, en: `does not accept the key. Check ${key}.` };
    case 'no-model':
      return {
        id: `tidak mengenal model atau alamatnya. Periksa ${model} dan ${url} (biasanya berakhiran /v1).`,
        en: `does not know the model or the address. Check ${model} and ${url} (it usually ends in /v1).`,
      };
    case 'outage':
      return { id: 'sedang gangguan. Biasanya pulih sendiri.', en: 'is having an outage. That usually passes.' };
    case 'unreachable':
      return { id: `tidak bisa dihubungi. Periksa ${url}.`, en: `cannot be reached. Check ${url}.` };
    case 'timeout':
      return {
        id: 'terlalu lama menjawab. Kalau memang lambat, naikkan AI_REQUEST_SECONDS.',
        en: 'took too long. If it is just slow, raise AI_REQUEST_SECONDS.',
      };
    case 'bad-reply':
      return {
        id: `tidak memberi jawaban yang bisa dipakai. Periksa ${url} (biasanya berakhiran /v1), atau naikkan AI_MAX_OUTPUT_TOKENS.`,
        en: `gave no usable answer. Check ${url} (it usually ends in /v1), or raise AI_MAX_OUTPUT_TOKENS.`,
      };
    case 'too-long':
      return {
        id: 'menolak permintaan yang sudah diperpendek. Pakai model dengan konteks lebih besar, atau turunkan AI_CONTEXT_TOKENS.',
        en: 'refused even a shortened request. Use a model with a larger context, or lower AI_CONTEXT_TOKENS.',
      };
    default:
      return {
        id: `menolak sebuah permintaan. Kalau terus begitu, pastikan ${model} benar dan mendukung tool calling.`,
        en: `rejected a request. If it always does, check that ${model} is right and supports tool calling.`,
      };
  }
}
