export const sandboxPhrases = {
  busy: {
    id: 'Lagi banyak program yang antre. Coba lagi sebentar lagi ya.',
    en: 'I am busy: too many programs are waiting. Try again in a moment.',
  },
  cannotConfine: {
    id: 'Kode nggak bisa dijalankan dengan aman di server ini. Minta operator memeriksa konsolnya ya.',
    en: 'Code cannot be run safely on this server. Ask the operator to check the console.',
  },
};
