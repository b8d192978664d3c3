import { isUtf8 } from 'node:buffer';
import { decode } from 'whatwg-encoding';
import { MAX_CHARACTERS } from '../limits.ts';
import { type Section, Unreadable } from './section.ts';

/** A CSV is not parsed: with every cell as it was typed, no separator, date or decimal comma can be guessed wrong. */
export function readText(bytes: Buffer, extension: string): Section {
  const text = decodeText(bytes, 4 * MAX_CHARACTERS);
  return { isTable: ['.csv', '.tsv'].includes(extension), lines: text.split(/\r*\n|\r/, MAX_CHARACTERS + 1) };
}

export function decodeText(bytes: Buffer, maxBytes?: number): string {
  // A byte order mark wins over the encoding named here.
  const text = decode(bytes.subarray(0, maxBytes), isUtf8(bytes) ? 'UTF-8' : 'windows-1252');
  if (text.includes('\0')) throw new Unreadable('unsupported');
  return text;
}
