import type { Phrase } from '../../base/phrase.ts';
import type { Allowance } from '../backend.ts';

const SCOPES: Record<Allowance['scope'], Phrase> = {
  person: { id: 'Kamu', en: 'You' },
  group: { id: 'Grup ini', en: 'This group' },
  total: { id: 'Seluruh bot', en: 'The whole bot' },
};

export const budgetPhrases = {
  spent: {
    person: {
      id: 'Jatah AI-mu hari ini sudah habis, dan terisi lagi tengah malam. Perintah tetap jalan; cek /usage.',
      en: 'Your AI budget for today is used up, and refills at midnight. Commands still work; see /usage.',
    },
    group: {
      id: 'Jatah AI grup ini hari ini sudah habis, dan terisi lagi tengah malam. Perintah tetap jalan; cek /usage.',
      en: "This group's AI budget for today is used up, and refills at midnight. Commands still work; see /usage.",
    },
    total: {
      id: 'Jatah AI-ku hari ini sudah habis, dan terisi lagi tengah malam. Perintah tetap jalan; cek /usage.',
      en: 'My AI budget for today is used up, and refills at midnight. Commands still work; see /usage.',
    },
  },
  about: { id: 'pemakaian AI hari ini', en: "today's use of the AI" },
  heading: { id: 'Token yang terpakai hari ini:', en: 'Tokens used today:' },
  line: ({ scope, used, limit }: Allowance): Phrase => ({
    id: `${SCOPES[scope].id}: ${used.toLocaleString('id')} ${limit ? `dari ${limit.toLocaleString('id')}` : '(tanpa batas)'}`,
    en: `${SCOPES[scope].en}: ${used.toLocaleString('en')} ${limit ? `of ${limit.toLocaleString('en')}` : '(no limit)'}`,
  }),
  rate: (perMinute: number): Phrase => ({
    id: `Paling banyak ${perMinute} pertanyaan per menit.`,
    en: `At most ${perMinute} questions a minute.`,
  }),
};
