import type { Phrase } from './phrase.ts';

export const actionPhrases = {
  invalidInput: (field: string, expected: string): Phrase => ({
    id: `Bagian "${field}" belum diisi atau tidak cocok (seharusnya ${expected}). Lihat caranya di /help.`,
    en: `"${field}" is missing or does not fit (expected ${expected}). /help shows how.`,
  }),
  toolFailed: (name: string): Phrase => ({ id: `Tool ${name} gagal.`, en: `The ${name} tool failed.` }),
  helpAbout: { id: 'daftar perintah', en: 'list of commands' },
  helpUsage: {
    syntax: { id: '/help [perintah]', en: '/help [command]' },
    about: { id: 'semua perintah, atau cara pakai salah satunya', en: 'all commands, or how to use one of them' },
  },
  helpIntro: (name: string): Phrase => ({
    id: `Hai, aku ${name}! Ajak ngobrol aja, atau minta dibuatkan script dan halaman web. Di grup, tag aku, balas pesanku, atau sebut namaku.`,
    en: `Hi, I'm ${name}! Just talk to me, or ask for a script or a web page. In a group, mention me, reply to me, or say my name.`,
  }),
  helpMore: { id: 'Cara pakai lengkapnya: /help ws', en: 'For the details of one: /help ws' },
};
