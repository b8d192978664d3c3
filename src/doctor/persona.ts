import type { Check } from '../check.ts';
import type { Home } from '../config/home.ts';
import { parsePersona } from '../config/persona.ts';
import { readTextFile } from '../config/text-file.ts';

/** Speaks only of a broken file: a running bot keeps its last persona, but would not start again. */
export function checkPersonaFile({ personaFile }: Home): Check {
  return async () => {
    const text = readTextFile(personaFile);
    if (text !== undefined) parsePersona(text);
    return undefined;
  };
}
