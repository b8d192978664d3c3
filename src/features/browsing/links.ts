import { MAX_LINK_LENGTH, parseLink } from '../../base/net/network.ts';

/** With its scheme, or bare as people type it: `kompas.com/tekno`. The host of an e-mail address is not one. */
const WRITTEN_LINK =
  /https?:\/\/[^\s<>"`]+|(?<![\p{L}\p{N}@./-])(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w@-])(?::\d{1,5})?(?:[/?][^\s<>"`]*)?/giu;
const PUNCTUATION = ".,;:!?'’”…*_~";

/** As `parseLink`, but the scheme may be left out. */
export function parseTypedLink(text: string): URL | undefined {
  return parseLink(/^[a-z]+:\/\//i.test(text) ? text : `https://${text}`);
}

/** The links in a text. One that ends in punctuation comes twice: without it, which is likelier, and then with it. */
export function linksIn(text: string): URL[] {
  return (text.match(WRITTEN_LINK) ?? [])
    .filter((written) => written.length <= MAX_LINK_LENGTH)
    .flatMap((written) => [...new Set([withoutPunctuation(written), written])])
    .flatMap((written) => parseTypedLink(written) ?? []);
}

/** A closing bracket stays if the link opened it, as in `/wiki/Java_(island)`. */
function withoutPunctuation(link: string): string {
  const count = (mark: string): number => link.split(mark).length;
  const unopened: Record<string, number> = { ')': count(')') - count('('), ']': count(']') - count('[') };
  let end = link.length;
  for (; end > 0; end--) {
    const last = link.charAt(end - 1);
    const spare = unopened[last] ?? 0;
    if (spare > 0) unopened[last] = spare - 1;
    else if (!PUNCTUATION.includes(last)) break;
  }
  return link.slice(0, end);
}
