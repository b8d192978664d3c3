// Replacing a passage that a weak model quoted from memory. It forgives line endings, indentation and typographic
// quotes, and nothing else: a guess by similarity would change the wrong place in silence.
import { clip } from '../../base/text.ts';

export type Replacement =
  | { readonly kind: 'done'; readonly text: string }
  | { readonly kind: 'ambiguous' }
  | { readonly kind: 'missing' | 'alreadyThere'; readonly closest: string };

const CLOSEST_LINES = 12;
const CLOSEST_CHARACTERS = 1500;

interface Line {
  readonly indent: string;
  /** Trimmed and with plain quotes, one character for each of the original's. */
  readonly plain: string;
  /** Where `plain` starts in the original. */
  readonly start: number;
}

export function replaceText(text: string, old: string, replacement: string): Replacement {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const splice = (start: number, end: number, insert: string): Replacement => ({
    kind: 'done',
    text: text.slice(0, start) + insert.replace(/\r?\n/g, newline) + text.slice(end),
  });
  const exact = findOnce(text, old);
  if (exact === 'ambiguous') return { kind: exact };
  if (exact !== undefined) return splice(exact, exact + old.length, keepIndent(text, exact, old, replacement));

  const [lines, wanted] = [linesOf(text), trimBlank(linesOf(old))];
  const [haystack, needle] = [joinPlain(lines), joinPlain(wanted)];
  const at = needle ? findOnce(haystack, needle) : undefined;
  if (at === 'ambiguous') return { kind: at };
  if (at === undefined) {
    const inserted = joinPlain(trimBlank(linesOf(replacement)));
    return {
      kind: inserted && haystack.includes(inserted) ? 'alreadyThere' : 'missing',
      closest: closestTo(wanted, lines),
    };
  }
  const [first, last] = [locate(lines, at), locate(lines, at + needle.length)];
  return splice(first.offset, last.offset, reindent(replacement, wanted, lines.slice(first.line, last.line + 1)));
}

/** One line quoted without its indentation and replaced by several: the others lack it too, unless they all have it. */
function keepIndent(text: string, at: number, old: string, replacement: string): string {
  const indent = text.slice(text.lastIndexOf('\n', at) + 1, at);
  const [, ...others] = replacement.split('\n');
  if (indent.trim() || old.includes('\n') || others.every((line) => !line.trim() || line.startsWith(indent)))
    return replacement;
  return replacement.replace(/\n(?=[^\r\n])/g, () => `\n${indent}`);
}

function findOnce(text: string, part: string): number | 'ambiguous' | undefined {
  const at = text.indexOf(part);
  if (at < 0) return undefined;
  return text.includes(part, at + 1) ? 'ambiguous' : at;
}

function linesOf(text: string): Line[] {
  let start = 0;
  return text.split('\n').map((raw) => {
    const indent = raw.slice(0, raw.length - raw.trimStart().length);
    const plain = raw.trim().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll('\u00a0', ' ');
    const line = { indent, plain, start: start + indent.length };
    start += raw.length + 1;
    return line;
  });
}

function trimBlank(lines: Line[]): Line[] {
  return lines.slice(
    Math.max(
      0,
      lines.findIndex(({ plain }) => plain),
    ),
    lines.findLastIndex(({ plain }) => plain) + 1,
  );
}

function joinPlain(lines: readonly Line[]): string {
  return lines.map(({ plain }) => plain).join('\n');
}

/** Turns a position in the joined plain lines into one in the original. */
function locate(lines: readonly Line[], position: number): { line: number; offset: number } {
  let left = position;
  for (const [line, { plain, start }] of lines.entries()) {
    if (left <= plain.length) return { line, offset: start + left };
    left -= plain.length + 1;
  }
  throw new RangeError('The position is past the end');
}

/** Indents the new text as the file does wherever the quoted text did it otherwise. Python depends on that. */
function reindent(replacement: string, quoted: readonly Line[], actual: readonly Line[]): string {
  const indents = new Map(
    quoted.flatMap(({ plain, indent }, index) => (plain ? [[indent, actual[index]?.indent ?? indent] as const] : [])),
  );
  const known = [...indents.keys()].sort((a, b) => b.length - a.length).slice(0, 64);
  const lines = replacement.split(/\r?\n/).map((line) => {
    const from = line.trim() === '' ? undefined : known.find((indent) => line.startsWith(indent));
    return from === undefined ? line : indents.get(from) + line.slice(from.length);
  });
  // The file keeps the first line's own indentation and whatever ends the last.
  return lines.join('\n').trim();
}

/** The lines around the one that shares most words with the quoted text. */
function closestTo(wanted: readonly Line[], lines: readonly Line[]): string {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const words = new Set(wordsOf(joinPlain(wanted)));
  const scores = lines.map(({ plain }) => new Set(wordsOf(plain).filter((word) => words.has(word))).size);
  const best = scores.reduce((top, score, index) => (score > (scores[top] ?? 0) ? index : top), 0);
  if (!scores[best]) return '';
  const reach = Math.min(wanted.length + 1, CLOSEST_LINES / 2);
  const near = lines.slice(Math.max(0, best - reach), best + reach + 1);
  return clip(near.map(({ indent, plain }) => (plain ? indent + plain : '')).join('\n'), CLOSEST_CHARACTERS);
}
