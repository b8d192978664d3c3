/** From the best place to cut to the worst. Only the last can be inside a phone number. */
const BREAKS = [/^.*\n/s, /^.*(?:[,;\t]|\p{L}[.?!]? )/su, /^.*\p{L}/su, /^.*\s/s];

/**
 * Where to end a piece of at most `length` units. Rule D4: half a phone number on each side of a cut would be hidden
 * on neither.
 */
export function cutPoint(text: string, length: number): number {
  if (text.length <= length) return text.length;
  const start = text.slice(0, length).replace(/\p{Cs}$/u, '');
  for (const pattern of BREAKS) {
    const end = pattern.exec(start)?.[0].length ?? 0;
    if (end > length / 4) return end;
  }
  return start.length;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, cutPoint(text, length))}…` : text;
}
