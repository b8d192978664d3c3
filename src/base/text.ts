/** At most `length` UTF-16 units and an ellipsis, never half of a character. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;
}

/** What may stand between the digits of a known phone number, for a character class. */
export const DIGIT_GAP = String.raw`\s\p{Pd}\p{Cf}.,:;|·•()/_*~`;
const LAST_DIGITS = new RegExp(String.raw`[\p{Nd}\p{M}${DIGIT_GAP}+…]+$`, 'u');
const FIRST_DIGITS = new RegExp(String.raw`^[\p{Nd}\p{M}${DIGIT_GAP}]{1,64}`, 'u');

/** For the two sides of a cut, where most of a phone number could be left that no filter would recognise. */
export function withoutLastDigits(text: string): string {
  return text.slice(0, -64) + text.slice(-64).replace(LAST_DIGITS, '');
}

export function withoutFirstDigits(text: string): string {
  return text.replace(FIRST_DIGITS, '');
}
