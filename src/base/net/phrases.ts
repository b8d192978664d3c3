import type { Phrase } from '../phrase.ts';

export const networkPhrases = {
  notPublic: {
    id: 'Link itu mengarah ke jaringan pribadi. Aku hanya membuka alamat di internet umum.',
    en: 'That link leads to a private network. I only open addresses on the public internet.',
  },
  unknownHost: {
    id: 'Situs itu tidak ditemukan. Periksa ejaan link-nya.',
    en: 'That site was not found. Check the spelling of the link.',
  },
  badCertificate: {
    id: 'Sertifikat keamanan situs itu tidak sah, jadi tidak kubuka. Coba sumber lain.',
    en: "That site's security certificate is not valid, so I did not open it. Try another source.",
  },
  unreachable: {
    id: 'Situs itu tidak bisa dihubungi, atau jawabannya rusak. Coba lagi nanti.',
    en: 'That site could not be reached, or its answer was broken. Try again later.',
  },
  badRedirect: {
    id: 'Link itu terus dialihkan, atau dialihkan ke sesuatu yang bukan halaman web. Buka di browser, lalu kirim link akhirnya.',
    en: 'That link keeps redirecting, or redirects to something other than a web page. Open it in a browser and send the link it ends at.',
  },
  gone: (status: number): Phrase => ({
    id: `Halaman itu tidak ada (${status}). Periksa link-nya.`,
    en: `That page does not exist (${status}). Check the link.`,
  }),
  closed: (status: number): Phrase => ({
    id: `Situs itu menolak bot atau meminta login (${status}). Salin saja teksnya ke sini.`,
    en: `That site turns bots away or wants a login (${status}). Paste the text here instead.`,
  }),
  failing: (status: number): Phrase => ({
    id: `Situs itu menjawab dengan galat (${status}). Coba lagi nanti.`,
    en: `That site answered with an error (${status}). Try again later.`,
  }),
};
