/** In one message. Any more is a call to everyone, for which a group has rules. */
export const MOST_MENTIONS = 10;

/** Where an `@` is not a mention. */
const CODE_OR_LINK = /```[\s\S]*?```|`[^`\n]*`|https?:\/\/\S+/g;

export function withoutCodeOrLinks(text: string): string {
  return text.replace(CODE_OR_LINK, ' ');
}

/** Respells each token where it stands as a whole word, outside code and links. */
export function respellMentions(text: string, tokens: readonly string[], respell: (token: string) => string): string {
  if (tokens.length === 0) return text;
  const longestFirst = tokens
    .toSorted((a, b) => b.length - a.length)
    .map((token) => token.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const word = '[\\p{L}\\p{N}]';
  const pattern = new RegExp(`${CODE_OR_LINK.source}|(?<!${word})(${longestFirst.join('|')})(?!${word})`, 'gu');
  return text.replace(pattern, (whole, token?: string) => (token ? respell(token) : whole));
}
