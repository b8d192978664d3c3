import { parsePersona } from '../../ai/persona/persona.ts';
import type { Check } from '../../base/check.ts';
import type { Home } from '../../base/config/home.ts';
import { readTextFile } from '../../base/config/text-file.ts';

/** Speaks only of a broken file: a running bot keeps its last persona, but would not start again. */
export function checkPersonaFile({ personaFile }: Home): Check {
  return async () => {
    const text = readTextFile(personaFile);
    if (text !== undefined) parsePersona(text);
    return undefined;
  };
}
