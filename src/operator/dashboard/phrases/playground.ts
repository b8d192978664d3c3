import type { Phrase } from '../../../base/phrase.ts';

export const playgroundPhrases = {
  title: { id: 'Coba ngobrol', en: 'Playground' },
  intro: {
    id: 'Ngobrol dengan bot sebagai anggota biasa, tanpa WhatsApp. Coba /help, atau minta dibuatkan halaman web.',
    en: 'Talk to the bot as an ordinary member, without WhatsApp. Try /help, or ask it for a web page.',
  },
  who: { id: 'Sebagai siapa, di mana', en: 'As whom, and where' },
  from: { id: 'Nama', en: 'Name' },
  group: { id: 'Grup', en: 'Group' },
  privateChat: { id: 'kosong: chat pribadi', en: 'empty: a private chat' },
  admin: { id: 'Admin grup itu', en: 'An admin of that group' },
  addressed: { id: 'Menyebut bot', en: 'Mentions the bot' },
  transcript: { id: 'Percakapan', en: 'Conversation' },
  message: { id: 'Pesan', en: 'Message' },
  send: { id: 'Kirim', en: 'Send' },
  attach: { id: 'Lampiran', en: 'Attachment' },
  silent: { id: 'Bot tidak membalas pesan ini.', en: 'The bot did not reply to this.' },
  voting: {
    id: 'Ketuk untuk memilih. Ganti nama di atas untuk memilih sebagai orang lain, lalu ketik /poll hasil.',
    en: 'Press to vote. Change the name above to vote as someone else, then type /poll results.',
  },
  tooLarge: (mb: number): Phrase => ({
    id: `File lebih besar dari ${mb} MB. Pilih yang lebih kecil.`,
    en: `The file is larger than ${mb} MB. Choose a smaller one.`,
  }),
};
