/** At most `length` UTF-16 units and an ellipsis, never half of a character. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;
}

/** For the two sides of a cut, where most of a phone number could be left that no filter would recognise. */
export function withoutLastDigits(text: string): string {
  return text.slice(0, -32) + text.slice(-32).replace(/[\d\s.()+…-]+$/, '');
}

export function withoutFirstDigits(text: string): string {
  return text.replace(/^[\d\s.()-]{1,32}/, '');
}
