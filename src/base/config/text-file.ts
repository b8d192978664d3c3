import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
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

/** Replaces a file that `readTextFile` reads. After a crash or on a full disk it is the old one or the new one, whole. */
export function saveTextFile(path: string, text: string): void {
  const name = basename(path);
  if (Buffer.byteLength(text) > MAX_FILE_KB * 1024)
    throw new OperatorError(configPhrases.fileTooLarge(name, MAX_FILE_KB));
  const draft = `${path}.new`;
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, path);
  } catch (cause) {
    rmSync(draft, { force: true });
    throw new OperatorError(configPhrases.unwritable(name), { cause });
  }
}
