import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { errorCode, OperatorError } from '../errors.ts';
import { configPhrases } from './phrases.ts';

export const MAX_FILE_KB = 64;

/** A file that the operator edits by hand, or undefined when there is none. */
export function readTextFile(path: string): string | undefined {
  const name = basename(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.size > MAX_FILE_KB * 1024) throw new OperatorError(configPhrases.fileTooLarge(name, MAX_FILE_KB));
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, '\n');
  } catch (error) {
    if (errorCode(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw new OperatorError(configPhrases.notUtf8(name));
    throw new OperatorError(configPhrases.unreadable(name), { cause: error });
  }
}
