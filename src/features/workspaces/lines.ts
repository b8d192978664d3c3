// Text files by their lines, without holding a whole file in memory.
import { setImmediate } from 'node:timers/promises';
import type { Fence } from '../../base/fence/fence.ts';
import type { SafePath } from '../../base/fence/path.ts';
import { withoutFirstDigits, withoutLastDigits } from '../../base/text.ts';

const NEWLINE = 0x0a;
/** A UTF-8 character has at most this many bytes after its first. */
const CONTINUATION_BYTES = 3;
const EXCERPT = { length: 200, before: 60 };

export interface Page {
  /** Both count from 1. */
  readonly number: number;
  readonly firstLine: number;
  readonly lastLine: number;
  readonly bytes: Buffer;
}

/** Each page ends at a line, unless that line alone is longer than a page. An empty file has none. */
export async function* pagesOf(files: Pick<Fence, 'read'>, path: SafePath, most: number): AsyncGenerator<Page> {
  for (let [number, start, firstLine] = [1, 0, 1]; ; number++) {
    const { bytes: ahead } = files.read(path, start, most + 1);
    if (ahead.length === 0) return;
    const bytes = ahead.length > most ? ahead.subarray(0, endOfPage(ahead, most)) : ahead;
    let breaks = 0;
    for (let index = 0; index < bytes.length; index++) if (bytes[index] === NEWLINE) breaks += 1;
    yield { number, firstLine, lastLine: firstLine + breaks - (bytes.at(-1) === NEWLINE ? 1 : 0), bytes };
    start += bytes.length;
    firstLine += breaks;
    await setImmediate();
  }
}

function endOfPage(bytes: Buffer, most: number): number {
  const afterLine = bytes.lastIndexOf(NEWLINE, most - 1) + 1;
  if (afterLine > 0) return afterLine;
  let end = most;
  while (end > most - CONTINUATION_BYTES && ((bytes[end] ?? 0) & 0xc0) === 0x80) end -= 1;
  return end;
}

/** A short line as it is, and of a long one the part around `column`. */
export function excerpt(whole: string, column = 0): string {
  const line = whole.trimEnd();
  if (line.length <= EXCERPT.length) return line;
  const start = Math.max(0, Math.min(column - EXCERPT.before, line.length - EXCERPT.length));
  const end = start + EXCERPT.length;
  const part = line.slice(start, end).replace(/\p{Cs}/gu, '');
  const opened = start > 0 ? `…${withoutFirstDigits(part)}` : part;
  return end < line.length ? `${withoutLastDigits(opened)}…` : opened;
}
