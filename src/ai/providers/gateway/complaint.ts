import { maskSecrets, type Settings } from '../../../base/config/settings.ts';
import { clip } from '../../../base/text.ts';
import type { Failure } from './failure.ts';

const LONGEST = 400;
/** Shorter pairs of words, such as "does not", are in any text. */
const LEAST_PAIR_LETTERS = 8;
const WORD = /[\p{L}\p{N}_]+/gu;
const ESCAPE = /\\+[nrt]/g;
const ABOUT_ACCOUNT: readonly Failure['kind'][] = ['rate-limit', 'daily-quota', 'no-credit', 'bad-key', 'no-model'];

/** The provider's own sentence, fit for the operator: without secrets, and without what it quotes from `sent`. */
export function forOperator({ kind, detail }: Failure, sent: string, settings: Settings): string | undefined {
  if (!detail) return undefined;
  // Masked before it is cut, since half a key would not be recognised.
  const sentence = maskSecrets(detail, settings).replace(/\p{Cc}+/gu, ' ');
  return clip(ABOUT_ACCOUNT.includes(kind) ? sentence : withoutQuotes(sentence, sent), LONGEST);
}

/** A complaint about a request may quote it, and the log never holds what people said. */
function withoutQuotes(sentence: string, sent: string): string {
  const said = ` ${sent.replace(ESCAPE, ' ').toLowerCase().match(WORD)?.join(' ')} `;
  const text = sentence.replace(ESCAPE, ' ').slice(0, 2 * LONGEST);
  const words = [...text.matchAll(WORD)];
  const hidden = new Set<number>();
  for (const [first, { index }] of words.entries()) {
    const run: string[] = [];
    for (const [word] of words.slice(first)) {
      if (!said.includes(` ${[...run, word.toLowerCase()].join(' ')} `)) break;
      run.push(word.toLowerCase());
      if (run.length > 1 && run.join('').length >= LEAST_PAIR_LETTERS) break;
    }
    const isLong = run.length > 1 && run.join('').length >= LEAST_PAIR_LETTERS;
    const isIntroduced = /(["'`“‘]|: )$/.test(text.slice(0, index));
    if (isLong || isIntroduced) for (const word of words.slice(first, first + run.length)) hidden.add(word.index);
  }
  return text.replace(WORD, (word, index: number) => (hidden.has(index) ? '…' : word)).replace(/…(\s*…)+/g, '…');
}
