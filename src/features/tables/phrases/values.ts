import type { Phrase } from '../../../base/phrase.ts';
import { clip, withoutLastDigits } from '../../../base/text.ts';

const MAX_QUOTED = 40;

/** What someone typed, short and on one line. A cut leaves no part of a phone number. */
export function quoted(text: string): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
  return `"${line.length > MAX_QUOTED ? `${withoutLastDigits(clip(line, MAX_QUOTED))}…` : line}"`;
}

export const valuePhrases = {
  misfit: (column: string, text: string, reason: Phrase): Phrase => ({
    id: `Kolom ${column}: ${quoted(text)} ${reason.id}`,
    en: `Column ${column}: ${quoted(text)} ${reason.en}`,
  }),
  tooManyValues: (count: number, columns: readonly string[]): Phrase => ({
    id: `Isiannya ada ${count}, padahal kolomnya cuma ${columns.length}. Urutannya: ${columns.join(' | ')}`,
    en: `That is ${count} values, but the table has room for ${columns.length}. The order is: ${columns.join(' | ')}`,
  }),
  givenTwice: (column: string): Phrase => ({
    id: `Kolom ${column} diisi dua kali. Pilih salah satu.`,
    en: `Column ${column} is given twice. Choose one value.`,
  }),
  badCondition: (text: string): Phrase => ({
    id: `Syarat ${quoted(text)} nggak kupahami. Tulis seperti lunas=belum, jumlah>=10rb atau nama~ani.`,
    en: `I do not understand the condition ${quoted(text)}. Write it like paid=no, amount>=10k or name~ani.`,
  }),
};

/** Each follows the text that it is about. */
export const misfitPhrases = {
  number: {
    id: 'bukan angka. Tulis seperti 12, 2,5 atau -3, tanpa satuan.',
    en: 'is not a number. Write it like 12, 2.5 or -3, without a unit.',
  },
  money: {
    id: 'bukan jumlah rupiah. Tulis seperti 15.000, 20rb atau 1,5jt.',
    en: 'is not an amount in rupiah. Write it like 15,000, 20k or 1.5jt.',
  },
  date: {
    id: 'bukan tanggal. Tulis seperti 17/8, 17 Agustus 2026 atau kemarin.',
    en: 'is not a date. Write it like 17/8, 17 August 2026 or yesterday.',
  },
  yesno: {
    id: 'nggak jelas ya atau tidaknya. Tulis ya, tidak, sudah atau belum.',
    en: 'is not clearly a yes or a no. Write yes or no.',
  },
  person: {
    id: 'bukan nama satu orang. Tag satu orang, atau tulis namanya.',
    en: "is not one person's name. Mention one person, or write their name.",
  },
  either: (one: Phrase, other: Phrase): Phrase => ({
    id: `bisa berarti ${one.id} atau ${other.id}. Tulis salah satunya persis begitu.`,
    en: `could mean ${one.en} or ${other.en}. Write one of them just like that.`,
  }),
  millionOrBillion: {
    id: 'bisa berarti juta atau miliar. Pakai jt atau miliar.',
    en: 'could mean million or miliar (billion). Write million or billion.',
  },
  notWhole: {
    id: 'bukan rupiah bulat. Tulis tanpa sen, seperti 15.500 atau 15,5rb.',
    en: 'is not in whole rupiah. Write it without cents, like 15,500 or 15.5k.',
  },
  tooManyDigits: (digits: number, decimals: number): Phrase => ({
    id: `kepanjangan: paling banyak ${digits} digit, ${decimals} di belakang koma. Bulatkan, atau pakai kolom teks.`,
    en: `is too long: at most ${digits} digits, ${decimals} of them decimals. Round it, or use a text column.`,
  }),
  tooLong: (length: number): Phrase => ({
    id: `lebih dari ${length} karakter. Persingkat dulu.`,
    en: `is over ${length} characters. Shorten it.`,
  }),
  noSuchDay: {
    id: 'nggak ada di kalender. Tulis tanggal dulu, baru bulan, seperti 17/8/2026.',
    en: 'is not in the calendar. Write the day before the month, like 17/8/2026.',
  },
  whichWeek: {
    id: 'bisa yang lalu atau yang akan datang. Tulis seperti Senin lalu, Senin depan atau 17/8.',
    en: 'could be the last one or the next. Write it like last Monday, next Monday or 17/8.',
  },
  weekOrSunday: {
    id: 'bisa berarti sepekan atau hari Minggu. Tulis tanggalnya, atau seperti hari Minggu lalu.',
    en: 'could be a week or a Sunday. Write the date, or something like last Sunday.',
  },
  whoAreYou: {
    id: 'nggak bisa dipakai di sini, karena aku nggak tahu kamu siapa. Tulis namamu.',
    en: 'does not work here, since I do not know who you are. Write your name.',
  },
  whichPerson: (names: readonly string[]): Phrase => ({
    id: `bisa berarti ${names.join(' atau ')}. Tag orangnya, atau tulis nama lengkapnya.`,
    en: `could be ${names.join(' or ')}. Mention them, or write the full name.`,
  }),
};

export const valueLabels = {
  yes: { id: 'ya', en: 'yes' },
  no: { id: 'tidak', en: 'no' },
  visitor: { id: 'pengunjung', en: 'a visitor' },
  forgotten: { id: 'seseorang', en: 'someone' },
  months: {
    id: 'Jan Feb Mar Apr Mei Jun Jul Agu Sep Okt Nov Des',
    en: 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec',
  },
};
