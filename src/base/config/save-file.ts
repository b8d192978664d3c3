import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { OperatorError } from '../errors.ts';
import { configPhrases } from './phrases.ts';
import { MAX_FILE_KB } from './text-file.ts';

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
