/** At most `length` UTF-16 units and an ellipsis, never half of a character. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;
}

/** For the two sides of a cut, where most of a phone number could be left that no filter would recognise. */
export function withoutLastDigits(text: string): string {
  return text.slice(0, -64) + text.slice(-64).replace(/[\p{Nd}\p{M}\s.()+…-]+$/u, '');
}

export function withoutFirstDigits(text: string): string {
  return text.replace(/^[\p{Nd}\p{M}\s.()-]{1,64}/u, '');
}
