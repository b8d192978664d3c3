import type { Phrase } from '../../base/phrase.ts';

const FILES_NAMED = 20;

/** For the operator. */
export const whatsappPhrases = {
  connected: { id: 'WhatsApp tersambung.', en: 'WhatsApp is connected.' },
  reconnecting: (code: number | undefined, seconds: number): Phrase => ({
    id: `Koneksi ke WhatsApp putus${code ? ` (kode ${code})` : ''}. Dicoba lagi dalam ${seconds} detik.`,
    en: `The connection to WhatsApp failed${code ? ` (code ${code})` : ''}. Trying again in ${seconds} s.`,
  }),
  outdated: {
    id: 'WhatsApp menolak versi WhatsApp Web yang dipakai bot. Bot akan terus mencoba. Kalau WA_WEB_VERSION diisi, kosongkan atau ganti dengan versi yang lebih baru.',
    en: 'WhatsApp rejected the WhatsApp Web version that the bot announced. The bot keeps trying. If WA_WEB_VERSION is set, empty it or give a newer version.',
  },
  loggedOut: {
    id: 'Bot dikeluarkan dari daftar Perangkat tertaut di WhatsApp. Tautkan lagi dengan kode yang muncul sebentar lagi.',
    en: "The bot was removed from WhatsApp's linked devices. Link it again with the code that follows.",
  },
  suspended: {
    id: 'WhatsApp menolak nomor ini (kode 402), biasanya karena diblokir sementara. Lihat sisa waktunya di WhatsApp pada HP-nya, dan restart bot setelah waktunya habis. Login-nya tetap disimpan.',
    en: 'WhatsApp refuses this number (code 402), which usually means a temporary ban. See how long it lasts in WhatsApp on its phone, and restart the bot once it is over. The login is kept.',
  },
  forbidden: {
    id: 'WhatsApp menolak nomor ini (kode 403), biasanya karena diblokir. Cek WhatsApp di HP-nya, lalu restart bot. Mau pakai nomor lain? Ketik logout di konsol.',
    en: 'WhatsApp refuses this number (code 403), which usually means a ban. Check WhatsApp on its phone, then restart the bot. To use another number, type logout in the console.',
  },
  mismatch: {
    id: 'WhatsApp tidak lagi menerima tautan ini (kode 411). Perbarui WhatsApp di HP, lalu ketik "qr" atau "pair <nomor>" di konsol.',
    en: 'WhatsApp no longer accepts this link (code 411). Update WhatsApp on the phone, then type "qr" or "pair <number>" in the console.',
  },
  replaced: {
    id: 'Login WhatsApp ini sedang dipakai di tempat lain (kode 440). Matikan salinan bot yang satunya, lalu restart yang ini.',
    en: 'This WhatsApp login is in use somewhere else (code 440). Stop the other copy of the bot, then restart this one.',
  },
  pairingExpired: {
    id: 'Kode tautan WhatsApp sudah kedaluwarsa dan belum dipakai. Kalau HP-mu sudah siap, ketik "qr" atau "pair <nomor>" di konsol.',
    en: 'The WhatsApp pairing codes expired unused. When your phone is ready, type "qr" or "pair <number>" in the console.',
  },
  codeRefused: (reason: number): Phrase =>
    reason === 429
      ? {
          id: 'WhatsApp menolak memberi kode tautan karena terlalu sering diminta (kode 429). Tunggu dulu, lalu ketik "pair <nomor>" di konsol, atau ketik "qr" untuk memindai QR.',
          en: 'WhatsApp refused a pairing code after too many requests (code 429). Wait a while, then type "pair <number>" in the console, or type "qr" to scan a QR instead.',
        }
      : {
          id: `WhatsApp menolak memberi kode tautan (kode ${reason}). Pastikan nomornya benar dan terdaftar di WhatsApp, lalu ketik "pair <nomor>" di konsol, atau ketik "qr" untuk memindai QR.`,
          en: `WhatsApp refused a pairing code (code ${reason}). Check the number and that it has WhatsApp, then type "pair <number>" in the console, or type "qr" to scan a QR instead.`,
        },
  codeUnanswered: {
    id: 'WhatsApp tidak menjawab permintaan kode tautan. Ketik "pair <nomor>" di konsol untuk mencoba lagi, atau ketik "qr" untuk memindai QR.',
    en: 'WhatsApp did not answer the request for a pairing code. Type "pair <number>" in the console to try again, or type "qr" to scan a QR instead.',
  },
  passkey: {
    id: 'WhatsApp meminta passkey (kunci sandi) akun ini untuk menautkan perangkat, dan bot tidak bisa memberikannya. Pakai nomor lain, atau coba hapus passkey-nya di Pengaturan > Akun di WhatsApp. Setelah itu ketik "qr" atau "pair <nomor>" di konsol.',
    en: 'WhatsApp wants the passkey of this account before it links a device, and the bot cannot give one. Use another number, or try removing the passkey under Settings > Account in WhatsApp. Then type "qr" or "pair <number>" in the console.',
  },
  backlogStalled: {
    id: 'WhatsApp tersambung, tapi kiriman pesan yang tertunda macet. Bot menyambung ulang.',
    en: 'WhatsApp is connected, but the delivery of waiting messages has stalled. The bot reconnects.',
  },
  queueStuck: {
    id: 'WhatsApp tersambung, tapi pesan masuk macet dan tidak terbaca. Bot menyambung ulang.',
    en: 'WhatsApp is connected, but incoming messages are stuck unread. The bot reconnects.',
  },
  adopted: {
    id: 'Login WhatsApp dari creds.json sudah disalin ke login.db. Jangan jalankan lagi bot yang lama. Begitu tersambung, file .json di data/baileys_auth boleh dihapus.',
    en: 'The WhatsApp login in creds.json was copied into login.db. Do not run the old bot again. Once connected, you can delete the .json files in data/baileys_auth.',
  },
  nothingToAdopt: {
    id: 'data/baileys_auth/creds.json belum pernah tertaut ke nomor mana pun, jadi tidak dipakai.',
    en: 'data/baileys_auth/creds.json was never linked to a number, so it is not used.',
  },
  damagedCredsFile: (file: string): Phrase => ({
    id: `${file} rusak atau tidak terbaca, jadi login-nya tidak disalin. Unggah lagi dari bot yang lama, atau hapus file itu untuk menautkan ulang. Setelah itu restart.`,
    en: `${file} is damaged or unreadable, so its login was not copied. Upload it again from the old bot, or delete it to link anew. Then restart.`,
  }),
  damagedKeyFiles: (folder: string, names: readonly string[]): Phrase => {
    const more = names.length > FILES_NAMED ? ` (+${names.length - FILES_NAMED})` : '';
    const list = names.slice(0, FILES_NAMED).join(', ') + more;
    return {
      id: `Login di ${folder} belum disalin karena file ini rusak atau tidak terbaca: ${list}. Unggah lagi dari bot yang lama, atau hapus file itu saja (beberapa pesan mungkin jadi tidak terbaca). Setelah itu restart.`,
      en: `The login in ${folder} was not copied, because these files are damaged or unreadable: ${list}. Upload them again from the old bot, or delete just those (a few messages may then be unreadable). Then restart.`,
    };
  },
  alreadyLinked: {
    id: 'Bot sudah tertaut ke sebuah nomor. Untuk ganti nomor, ketik dulu logout di konsol.',
    en: 'The bot is already linked to a number. To change it, first type logout in the console.',
  },
  unlinked: {
    id: 'Bot tidak tertaut ke nomor mana pun. Ketik "pair <nomor>" atau "qr" di konsol.',
    en: 'The bot is linked to no number. Type "pair <number>" or "qr" in the console.',
  },
  damagedLogin: (file: string): Phrase => ({
    id: `Login WhatsApp di ${file} rusak, dan isinya tidak diubah. Ketik backup, lalu restore 1, untuk mengambilnya dari snapshot; atau hapus foldernya lalu restart untuk menautkan ulang.`,
    en: `The WhatsApp login in ${file} is damaged and was left as it is. Type backup, then restore 1, to get it from a snapshot; or delete its folder and restart to link again.`,
  }),
  cannotStart: {
    id: 'Koneksi WhatsApp tidak bisa dimulai. Pastikan disk tidak penuh, lalu restart bot.',
    en: 'The WhatsApp connection cannot start. Check that the disk is not full, then restart the bot.',
  },
  loginNotSaved: {
    id: 'Login WhatsApp gagal disimpan. Pastikan disk tidak penuh sebelum restart.',
    en: 'The WhatsApp login could not be saved. Check that the disk is not full before you restart.',
  },
  messageLost: {
    id: 'Ada pesan WhatsApp yang gagal diproses dan tidak akan dijawab.',
    en: 'A WhatsApp message could not be taken in and will get no answer.',
  },
  eventFailed: {
    id: 'Ada kesalahan saat menangani perubahan koneksi WhatsApp.',
    en: 'Handling a change of the WhatsApp connection failed.',
  },
  offline: { id: 'WhatsApp sedang tidak tersambung.', en: 'WhatsApp is not connected.' },
} as const;

/** For members. */
export const downloadPhrases = {
  tooLarge: (maxBytes: number): Phrase => {
    const limit = maxBytes < 2 ** 20 ? `${Math.floor(maxBytes / 2 ** 10)} KB` : `${Math.floor(maxBytes / 2 ** 20)} MB`;
    return {
      id: `File-nya kegedean, batasnya ${limit}. Coba kirim yang lebih kecil, ya.`,
      en: `That file is too large; the limit is ${limit}. Please send a smaller one.`,
    };
  },
  gone: {
    id: 'File-nya sudah nggak ada di WhatsApp. Coba kirim ulang, ya.',
    en: 'WhatsApp no longer has that file. Please send it again.',
  },
  failed: {
    id: 'File-nya gagal diunduh dengan utuh. Coba kirim ulang, ya.',
    en: 'That file did not download intact. Please send it again.',
  },
} as const;

/** In two halves, as WhatsApp's own field shows it. */
export function formatPairingCode(code: string): string {
  return code.replace(/^(\w{4})(\w{4})$/, '$1-$2');
}
