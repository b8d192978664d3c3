/** Control codes, marks that turn the text around, and the invisible letters in which orders for a model are hidden. */
const UNSEEN = /[^\P{Cc}\t\n]|[\u00ad\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

export function visible(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(UNSEEN, '');
}

export function oneLine(text: string): string {
  return visible(text).replace(/\s+/g, ' ').trim();
}
