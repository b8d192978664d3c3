import { cutPoint, shorten } from './cut.ts';

const LINE_LENGTH = 300;

export interface Match {
  /** From 1. */
  readonly part: number;
  readonly line: string;
}

/** The lines that hold every one of the words, in any letter case. A long paragraph shows from near the first word. */
export function findLines(parts: readonly string[], query: string): Match[] {
  const words = query.toLowerCase().split(/\s+/);
  return parts.flatMap((text, index) =>
    text.split('\n').flatMap((line) => {
      const lower = line.toLowerCase();
      if (!words.every((word) => lower.includes(word))) return [];
      const at = lower.indexOf(words[0] ?? '');
      const rest = at > LINE_LENGTH / 2 ? `…${line.slice(cutPoint(line, at - LINE_LENGTH / 4))}` : line;
      return [{ part: index + 1, line: shorten(rest, LINE_LENGTH) }];
    }),
  );
}
