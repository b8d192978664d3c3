import { extname } from 'node:path/posix';
import { MAX_NAME_BYTES } from '../../../base/fence/limits.ts';
import { isSafeName } from '../../../base/fence/path.ts';

const MAX_EXTENSION_LENGTH = 16;

/** Makes a name that the fence accepts out of one that a sender chose. A long one keeps its extension. */
export function cleanName(raw: string): string {
  // macOS stores "é" as two characters, and pages link to it as one.
  const name = raw.slice(0, 2 * MAX_NAME_BYTES).normalize();
  if (isSafeName(name)) return name;
  const ending = extname(raw).length <= MAX_EXTENSION_LENGTH ? extname(raw) : '';
  const extension = replaceUnsafe(ending);
  const stem = replaceUnsafe(name.endsWith(ending) ? name.slice(0, name.length - ending.length) : name);
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength(extension)));
  const clean = stem.slice(0, read) + extension;
  return isSafeName(clean) ? clean : 'file';
}

function replaceUnsafe(text: string): string {
  return text.replace(/[^\w .-]/gu, (character) => (isSafeName(character) ? character : '_'));
}
