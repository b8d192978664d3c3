import type { Phrase } from '../../../base/phrase.ts';

export const voicePhrases = {
  transcribeAbout: { id: 'ubah voice note jadi teks', en: 'turn a voice note into text' },
  transcribeUsage: {
    syntax: { id: '/transkrip', en: '/transcribe' },
    about: { id: 'kirim sebagai balasan ke voice note-nya', en: 'send it as a reply to the voice note' },
  },
  whichAudio: {
    id: 'Voice note yang mana? Balas voice note-nya dengan /transkrip.',
    en: 'Which voice note? Reply to it with /transcribe.',
  },
  cannotListen: (names: readonly string[]): Phrase => ({
    id: `Aku belum bisa mendengarkan voice note: operatorku perlu mengisi ${names.join(' dan ')} dulu. Ketik saja, ya.`,
    en: `I can't listen to voice notes yet: my operator has to set ${names.join(' and ')} first. Please type it.`,
  }),
  tooLong: (minutes: number): Phrase => ({
    id: `Rekamannya kepanjangan: paling lama ${minutes} menit. Kirim per bagian, ya.`,
    en: `That recording is too long: the most is ${minutes} min. Send it in parts.`,
  }),
  tooLarge: (mb: number): Phrase => ({
    id: `Rekamannya kebesaran: paling besar ${mb} MB. Kirim per bagian, ya.`,
    en: `That recording is too large: the most is ${mb} MB. Send it in parts.`,
  }),
  unplayable: {
    id: 'Rekaman itu nggak bisa kuputar: mungkin rusak, atau formatnya nggak kukenal. Coba kirim sebagai voice note.',
    en: "I can't play that recording: it may be broken, or in a format I don't know. Try sending a voice note.",
  },
  onlyVoiceNotes: {
    id: 'Server ini nggak punya ffmpeg, jadi aku cuma bisa mendengarkan voice note, bukan file audio lain.',
    en: 'This server has no ffmpeg, so I can listen only to voice notes and not to other audio files.',
  },
  noSound: { id: 'Video itu nggak ada suaranya.', en: 'That video has no sound.' },
  silence: {
    id: 'Aku nggak dengar kata apa pun di rekaman itu. Coba rekam ulang, atau ketik saja.',
    en: 'I heard no words in that recording. Record it again, or type it.',
  },

  sayAbout: { id: 'ubah teks jadi voice note', en: 'turn text into a voice note' },
  sayExample: { id: '/ucapkan selamat pagi', en: '/say good morning' },
  sayUsage: {
    syntax: { id: '/ucapkan <teks>', en: '/say <text>' },
    about: {
      id: 'tanpa teks, pesan yang kamu balas yang dibacakan',
      en: 'without text, reads the message you reply to',
    },
  },
  sayWhat: {
    id: 'Mau diucapkan apa? Tulis /ucapkan selamat pagi, atau balas sebuah pesan dengan /ucapkan.',
    en: 'What should I say? Write /say good morning, or reply to a message with /say.',
    model: 'Give the text to say.',
  },
  tooManyWords: (length: number): Phrase => ({
    id: `Teksnya kepanjangan untuk satu voice note: paling banyak ${length} karakter. Persingkat, ya.`,
    en: `That is too long for one voice note: the most is ${length} characters. Shorten it.`,
  }),
  needsFfmpeg: {
    id: 'tidak mengirim Ogg Opus mono, dan ffmpeg tidak ada untuk mengubahnya. Pasang ffmpeg, atau pakai layanan yang mendukung SPEECH_FORMAT=opus.',
    en: 'did not send mono Ogg Opus, and there is no ffmpeg to convert it. Install ffmpeg, or use a service that supports SPEECH_FORMAT=opus.',
  },
  notAudio: {
    id: 'mengirim sesuatu yang tidak bisa diubah jadi voice note. Periksa SPEECH_BASE_URL dan SPEECH_FORMAT.',
    en: 'sent something that could not be made into a voice note. Check SPEECH_BASE_URL and SPEECH_FORMAT.',
  },
};
