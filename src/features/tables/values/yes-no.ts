import { misfitPhrases as phrases } from '../phrases/values.ts';
import { Misfit } from './misfit.ts';

const DONE = 'lunas|bayar|dibayar|hadir|ikut|selesai|beres|paid|done|present';
const ALREADY = 'sudah|sdh|udah|udh|uda|dah|already';
const NOT = 'belum|belom|blum|blom|blm|tidak|tdk|tak|e?n?gg?ak?|gk|bukan|not(?: yet)?';
const YES = new RegExp(
  `^(?:i?ya+|y|yes|yep|oke?|true|benar|betul|1|v|[✓✔✅☑√👍]|(?:${ALREADY})(?: (?:${DONE}))?|${DONE})$`,
  'u',
);
const NO = new RegExp(`^(?:no|n|nope|false|salah|unpaid|absent|0|[✗✘✖❌❎×☐👎]|(?:${NOT})(?: (?:${DONE}))?)$`, 'u');

/** A plain x is neither: it ticks a box for some, and crosses it out for others. */
export function readYesNo(text: string): boolean | Misfit {
  const word = text.toLowerCase().replace(/\p{Variation_Selector}|\p{Emoji_Modifier}|[.!]+$/gu, '');
  if (YES.test(word)) return true;
  return NO.test(word) ? false : new Misfit(phrases.yesno);
}
