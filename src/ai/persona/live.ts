import { statSync } from 'node:fs';
import type { Settings } from '../../base/config/settings.ts';
import { readTextFile } from '../../base/config/text-file.ts';
import { OperatorError } from '../../base/errors.ts';
import type { Log } from '../../base/log.ts';
import { joinPhrases } from '../../base/phrase.ts';
import { loadPersona, type Persona, parsePersona } from './persona.ts';
import { personaPhrases } from './phrases.ts';

/** The persona as last saved. Looking at the file on each use works where file watching does not, as on some panels. */
export function livePersona(path: string, settings: Settings, log: Log): () => Persona {
  const version = (): string => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
  };
  let persona = loadPersona(path, settings.BOT_LANGUAGE);
  let seen = version();
  return () => {
    const current = version();
    if (current === seen) return persona;
    seen = current;
    try {
      // Some editors remove the file while they save it, so nothing is written here.
      persona = parsePersona(readTextFile(path) ?? personaPhrases.defaultFile[settings.BOT_LANGUAGE]);
      log.info(personaPhrases.reloaded);
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      log.warn(joinPhrases([error.phrase, personaPhrases.keptLast]), error.cause);
    }
    return persona;
  };
}
