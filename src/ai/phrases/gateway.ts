import type { Phrase } from '../../base/phrase.ts';
import type { Failure } from '../providers/gateway/failure.ts';
import type { Route } from '../providers/gateway/routes.ts';

export const gatewayPhrases = {
  alert: (cause: Phrase): Phrase => ({
    id: `Aku lagi nggak bisa menjawab siapa pun karena AI-ku bermasalah:\n\n${cause.id}\n\nPerintah tetap jalan. Aku kabari sekali ini saja sampai pulih.`,
    en: `I can't answer anyone, because my AI is failing:\n\n${cause.en}\n\nCommands still work. I won't write about this again until it has recovered.`,
  }),
  alertFailed: {
    id: 'Owner gagal dikabari soal gangguan AI.',
    en: 'The owners could not be told about the AI failure.',
  },
  cutShort: {
    id: '(Jawabanku terpotong karena kepanjangan. Bilang "lanjut" untuk sisanya.)',
    en: '(My answer was cut off because it got too long. Say "continue" for the rest.)',
  },
  tooLongToWrite: {
    id: 'Itu kepanjangan untuk kukerjakan sekaligus, jadi belum jadi. Coba minta versi yang lebih kecil, atau sebagian dulu.',
    en: 'That is too long for me to do in one go, so it is not done. Ask for a smaller version, or for one part first.',
  },
  callsKeptBreaking: {
    id: 'Sebuah jawaban dihentikan karena panggilan tool dari model terus terpotong atau rusak. Naikkan AI_MAX_OUTPUT_TOKENS, atau pakai model lain.',
    en: "An answer was stopped because the model's tool calls kept being cut off or broken. Raise AI_MAX_OUTPUT_TOKENS, or use another model.",
  },
  fallbackWithoutAddress: {
    id: 'Layanan AI cadangan tidak dipakai karena AI_FALLBACK_BASE_URL kosong.',
    en: 'The fallback AI service is not used, because AI_FALLBACK_BASE_URL is empty.',
  },
};

/** `failure.detail` must have been through `forOperator`. */
export function describeFailure(route: Route, failure: Failure): Phrase {
  const { id, en } = problem(route, failure);
  const where = [route.model, route.key && `key #${route.keyNumber}`, failure.status && `HTTP ${failure.status}`]
    .filter(Boolean)
    .join(', ');
  const said = failure.detail ? ` "${failure.detail}"` : '';
  return {
    id: `Layanan AI di ${route.url} ${id} [${where}]${said}`,
    en: `The AI service at ${route.url} ${en} [${where}]${said}`,
  };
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
      return { id: `tidak mengenal modelnya. Periksa ${model}.`, en: `does not know the model. Check ${model}.` };
    case 'bad-address':
      return {
        id: `tidak punya API di alamat itu. Periksa ${url} (biasanya berakhiran /v1).`,
        en: `has no API at that address. Check ${url} (it usually ends in /v1).`,
      };
    case 'no-tools':
      return {
        id: `tidak mendukung tool calling dengan model ini, padahal bot membutuhkannya. Pilih model lain di ${model}.`,
        en: `does not support tool calling with this model, and the bot needs it. Choose another in ${model}.`,
      };
    case 'wants-responses':
    case 'wants-anthropic':
      return {
        id: 'meminta protokol lain untuk model ini. Isi AI_PROTOCOL dengan auto.',
        en: 'wants another protocol for this model. Set AI_PROTOCOL to auto.',
      };
    case 'filtered':
      return {
        id: 'memblokir sebuah pesan dengan filter kontennya. Pesan lain tidak terpengaruh.',
        en: 'blocked a message with its content filter. Other messages are not affected.',
      };
    case 'no-room':
      return {
        id: 'menghabiskan batas balasannya sebelum sempat menjawab. Naikkan AI_MAX_OUTPUT_TOKENS.',
        en: 'used up its output cap before it had answered. Raise AI_MAX_OUTPUT_TOKENS.',
      };
    case 'outage':
      return { id: 'sedang gangguan. Biasanya pulih sendiri.', en: 'is having an outage. That usually passes.' };
    case 'unreachable':
      return { id: `tidak bisa dihubungi. Periksa ${url}.`, en: `cannot be reached. Check ${url}.` };
    case 'timeout':
      return {
        id: 'terlalu lama diam. Kalau memang lambat, naikkan AI_REQUEST_SECONDS.',
        en: 'was silent for too long. If it is just slow, raise AI_REQUEST_SECONDS.',
      };
    case 'bad-reply':
      return {
        id: `tidak memberi jawaban yang bisa dipakai. Periksa ${url} (biasanya berakhiran /v1), atau coba model lain.`,
        en: `gave no usable answer. Check ${url} (it usually ends in /v1), or try another model.`,
      };
    case 'too-long':
      return {
        id: 'menolak permintaan yang sudah diperpendek. Pakai model dengan konteks lebih besar, atau turunkan AI_CONTEXT_TOKENS.',
        en: 'refused even a shortened request. Use a model with a larger context, or lower AI_CONTEXT_TOKENS.',
      };
    default:
      return {
        id: `menolak sebuah permintaan. Kalau terus begitu, coba model lain di ${model}.`,
        en: `rejected a request. If it always does, try another model in ${model}.`,
      };
  }
}
