/** What providers charge for a photo, roughly. */
export const IMAGE_TOKENS = 1000;

/**
 * A cautious guess, since every provider has its own tokenizer. Words take a token for every three letters or more,
 * and digits, punctuation and other scripts about one each.
 */
export function estimateTokens(text: string): number {
  const plain = text.length - text.replace(/[a-z ]+/gi, '').length;
  return Math.ceil(plain / 3) + text.length - plain;
}

/** The start of a text, within about this many tokens. */
export function clipToTokens(text: string, tokens: number): string {
  let kept = text.slice(0, Math.max(0, tokens) * 3);
  for (let size = estimateTokens(kept); size > Math.max(0, tokens); size = estimateTokens(kept)) {
    kept = kept.slice(0, Math.max(0, Math.floor((kept.length * tokens) / size)));
  }
  return kept === text ? text : `${kept.replace(/\p{Cs}$/u, '')}…`;
}
