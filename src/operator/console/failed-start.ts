import { explainError } from '../../base/errors.ts';
import { joinPhrases, LANGUAGES } from '../../base/phrase.ts';
import { lifecyclePhrases } from '../../base/phrases.ts';
import type { Terminal } from './terminal.ts';

/** In both languages, since the setting that chooses one may be the broken one. */
export function reportFailedStart(terminal: Terminal, error: unknown): void {
  const report = joinPhrases([lifecyclePhrases.cannotStart, explainError(error)]);
  terminal.block(LANGUAGES.map((language) => report[language]).join('\n\n'));
}
