import { OperatorError } from '../../base/errors.ts';
import type { Phrase } from '../../base/phrase.ts';
import { consolePhrases } from './phrases/console.ts';

const CONFIRMING_WORD = /(?:^|\s)(?:yakin|confirm)$/i;

export interface Confirmable {
  /** What followed the command's name, without the confirming word. */
  readonly rest: string;
  /** Unless the word was typed, throws an `OperatorError` that says what would be lost and the line to type. */
  require(consequence: Phrase): void;
}

/** A destructive command acts only when its last word is `yakin` or `confirm`, in either language. */
export function confirmable(command: string, typed: string): Confirmable {
  const rest = typed.replace(CONFIRMING_WORD, '').trim();
  return {
    rest,
    require(consequence) {
      if (CONFIRMING_WORD.test(typed)) return;
      throw new OperatorError(consolePhrases.askToConfirm(consequence, `${command} ${rest}`.trim()));
    },
  };
}
