import { Refusal } from '../errors.ts';
import { MAX_DEPTH, MAX_NAME_BYTES, MAX_PATH_LENGTH } from './limits.ts';
import { fencePhrases } from './phrases.ts';

declare const checked: unique symbol;

/** The names that lead from a workspace's root to something inside it. Only this module makes one. */
export type SafePath = readonly string[] & { readonly [checked]: true };

// Separators, control characters, broken surrogates, and marks that make a name read as another.
const FORBIDDEN = /[/\\\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/u;
// Windows reads these as streams, devices, short names or another file's name.
const FORBIDDEN_ON_WINDOWS = /[<>:"|?*]|[. ]$|~\d|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export function isSafeName(name: string): boolean {
  if (name === '' || name === '.' || name === '..' || Buffer.byteLength(name) > MAX_NAME_BYTES) return false;
  return !FORBIDDEN.test(name) && !(process.platform === 'win32' && FORBIDDEN_ON_WINDOWS.test(name));
}

export function safePath(names: readonly string[]): SafePath {
  if (names.length > MAX_DEPTH || names.join('/').length > MAX_PATH_LENGTH) {
    throw new Refusal(fencePhrases.pathTooLong(MAX_PATH_LENGTH, MAX_DEPTH));
  }
  if (!names.every(isSafeName)) throw new Refusal(fencePhrases.badPath);
  return names as SafePath;
}

/** Reads a path as people and models write it, such as `./css/style.css`. `.` is the root. */
export function parsePath(text: string): SafePath {
  if (/^(\/|[a-z]:)/i.test(text)) throw new Refusal(fencePhrases.badPath);
  return safePath(text.split('/').filter((name) => name !== '' && name !== '.'));
}

/** A path that a survey listed. Programs can make names that people may not type, such as `Q: notes`. */
export function surveyedPath(path: string): SafePath {
  return safePath(path.split('/'));
}

export function showPath(path: SafePath): string {
  return path.join('/') || '.';
}
