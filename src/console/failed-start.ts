import { OperatorError } from '../errors.ts';
import { lifecyclePhrases } from '../i18n/lifecycle.ts';
import { joinPhrases, LANGUAGES, verbatim } from '../i18n/phrase.ts';
import type { Terminal } from './terminal.ts';

/** In both languages, since the setting that chooses one may be the broken one. */
export function reportFailedStart(terminal: Terminal, error: unknown): void {
  const explained = error instanceof OperatorError;
  const cause = explained ? error.cause : error;
  const report = joinPhrases([
    lifecyclePhrases.cannotStart,
    explained && error.phrase,
    cause !== undefined && verbatim(String(cause)),
  ]);
  terminal.block(LANGUAGES.map((language) => report[language]).join('\n\n'));
}
