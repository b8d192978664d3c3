const LENGTH = 300;
const LEAD = 80;
/** A cut must not leave part of a phone number or WhatsApp id, which the phone filter would no longer recognise. */
const BROKEN_START = /^[\d\s\p{P}\p{Cf}\p{Cs}]+/u;
const BROKEN_END = /[\d\s\p{P}\p{Cf}]*\S{0,20}$/u;

/** The part of a text around the first of `words` that it holds. */
export function excerpt(text: string, words: readonly string[]): string {
  if (text.length <= LENGTH) return text;
  const lower = text.toLowerCase();
  const found = words.map((word) => lower.indexOf(word)).find((place) => place >= 0) ?? 0;
  const start = Math.max(0, found - LEAD);
  const part = text.slice(start, start + LENGTH);
  const opened = start > 0 ? `…${part.replace(BROKEN_START, '')}` : part;
  return start + LENGTH < text.length ? `${opened.replace(BROKEN_END, '')}…` : opened;
}
