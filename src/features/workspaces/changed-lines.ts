import { excerpt } from './lines.ts';

/** Of a long passage only this many lines at each end are shown: whoever made the edit has just written the rest. */
const EDGE_LINES = 4;

interface Span {
  readonly start: number;
  readonly end: number;
}

/** A text under a series of edits, which keeps track of where they are. */
export class EditedText {
  #spans: Span[] = [];

  constructor(public text: string) {}

  /** `next` differs from the text in one passage. */
  become(next: string): void {
    const { text } = this;
    const shorter = Math.min(text.length, next.length);
    let [start, tail] = [0, 0];
    while (start < shorter && text[start] === next[start]) start += 1;
    while (start + tail < shorter && text.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
    const [oldEnd, end] = [text.length - tail, next.length - tail];
    const moved = (at: number): number => (at >= oldEnd ? at + end - oldEnd : Math.min(at, start));
    this.#spans = this.#spans.map((span) => ({ start: moved(span.start), end: moved(span.end) }));
    if (next !== text) this.#spans.push({ start, end });
    this.text = next;
  }

  /** As they are now, each after its number. */
  changedLines(): string[] {
    const lines = this.text.split('\n');
    const shown = new Set<string>();
    for (const { start, end } of this.#spans.toSorted((a, b) => a.start - b.start)) {
      const [first, last] = [this.#locate(start), this.#locate(Math.max(start, end - 1))];
      for (let index = first.index; index <= last.index; index++) {
        if (index < first.index + EDGE_LINES || index > last.index - EDGE_LINES)
          shown.add(`${index + 1}: ${excerpt(lines[index] ?? '', index === first.index ? first.column : 0)}`);
      }
    }
    return [...shown];
  }

  #locate(at: number): { index: number; column: number } {
    const before = this.text.slice(0, at).split('\n');
    return { index: before.length - 1, column: before.at(-1)?.length ?? 0 };
  }
}
