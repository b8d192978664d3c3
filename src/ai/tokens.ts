/** What providers charge for a photo, roughly. */
export const IMAGE_TOKENS = 1000;

const MARK = String.raw`[!-/:-@[-\`{-~]`;
/**
 * One match for each token, cut as tokenizers cut: a piece of a word with the space or mark before it, up to three
 * digits, a few marks with the line break after them, an indent, or one unit of any other script.
 * Letters without a vowel, as in chat's abbreviations, make shorter pieces.
 */
const TOKEN = new RegExp(
  String.raw`[ .(_<-]?(?:(?=[A-Z]?[a-z]{0,2}[aeiou])[A-Z]?[a-z]{1,5}|[A-Z]?[a-z]{1,2}|[A-Z]{1,2})|\d{1,3}| ?${MARK}{1,3}\n{0,2}|\s{1,16}|[^]`,
  'g',
);

/** A guess, since every provider has its own tokenizer. */
export function estimateTokens(text: string): number {
  return scan(text, Number.POSITIVE_INFINITY).count;
}

/** The start of a text, within about this many tokens. */
export function clipToTokens(text: string, tokens: number): string {
  const { end } = scan(text, tokens);
  return end === text.length ? text : `${text.slice(0, end).replace(/\p{Cs}$/u, '')}…`;
}

function scan(text: string, most: number): { count: number; end: number } {
  const next = new RegExp(TOKEN);
  let [count, end] = [0, 0];
  for (; count + 1 <= most && next.test(text); count++) end = next.lastIndex;
  return { count, end };
}
