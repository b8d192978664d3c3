import type { Phrase } from '../../base/phrase.ts';

export const webPhrases = {
  portInUse: (port: number, setting: string): Phrase => ({
    id: `Port ${port} sudah dipakai program lain. Hentikan program itu, atau isi ${setting} dengan port lain, contohnya ${setting}=${port + 1}.`,
    en: `Port ${port} is in use by another program. Stop that program, or set ${setting} to another port, for example ${setting}=${port + 1}.`,
  }),
  cannotListen: (host: string, port: number, setting: string): Phrase => ({
    id: `Tidak bisa membuka port ${port} di ${host}. Periksa ${setting} (pakai angka di atas 1023) dan HOST (contoh: HOST=0.0.0.0).`,
    en: `Cannot listen on port ${port} of ${host}. Check ${setting} (use a number above 1023) and HOST (example: HOST=0.0.0.0).`,
  }),
  badOwnCertificate: {
    id: 'Sertifikat di data/tls/ tidak bisa dipakai, jadi bot memakai buatannya sendiri. Taruh fullchain.pem dan privkey.pem yang sepasang di sana, dalam format PEM tanpa sandi.',
    en: 'The certificate in data/tls/ cannot be used, so the bot uses one that it made. Put a matching fullchain.pem and privkey.pem there, as PEM without a password.',
  },
  certificateNotSaved: {
    id: 'Sertifikat dasbor tidak bisa disimpan, jadi browser akan memberi peringatan lagi setelah bot dimulai ulang. Periksa sisa ruang disk.',
    en: "The dashboard's certificate could not be saved, so browsers will warn again after a restart. Check the free disk space.",
  },
  wrongToken: {
    id: 'Token salah atau tidak ada. Kirim header "Authorization: Bearer <CONFIG_TOKEN>".',
    en: 'The token is wrong or missing. Send the header "Authorization: Bearer <CONFIG_TOKEN>".',
  },
  tooManyGuesses: {
    id: 'Terlalu banyak token salah dari alamat ini. Coba lagi sebentar lagi, atau ketik token di konsol untuk tautan masuk.',
    en: 'Too many wrong tokens came from this address. Try again in a moment, or type token in the console for a sign-in link.',
  },
  bodyTooLarge: (mb: number): Phrase => ({
    id: `Permintaan lebih besar dari ${mb} MB. Kirim file yang lebih kecil.`,
    en: `The request is larger than ${mb} MB. Send a smaller file.`,
  }),
  badPlaygroundRequest: (field: string, expected: string): Phrase => ({
    id: `"${field}" tidak ada atau tidak valid (seharusnya ${expected}). Contoh isi permintaan: {"from":"ani","text":"/help"}`,
    en: `"${field}" is missing or invalid (expected ${expected}). Example body: {"from":"ani","text":"/help"}`,
  }),
  requestFailed: { id: 'Sebuah permintaan web gagal diproses.', en: 'A web request failed.' },
};
