export const FENCE = '```';

/** The best place first. */
const BREAKS = ['\n\n', '\n', '. ', ' '];
const REOPEN = `${FENCE}\n`;
const CLOSE = `\n${FENCE}`;

function endsInCode(text: string): boolean {
  return text.split(FENCE).length % 2 === 0;
}

/** Keeps an unfinished code block from taking in whatever is added after it. */
export function closeFence(text: string): string {
  return endsInCode(text) ? text + CLOSE : text;
}

/** Parts of at most `limit` UTF-16 units. A code block that is cut is closed, and opened again in the next part. */
export function splitText(text: string, limit: number): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    const cut = findCut(rest, limit - CLOSE.length);
    const [head, tail] = [rest.slice(0, cut), rest.slice(cut)];
    if (!endsInCode(head)) {
      parts.push(head.trimEnd());
      rest = tail;
    } else if (tail.startsWith(FENCE)) {
      parts.push(head + FENCE);
      rest = tail.slice(FENCE.length).trimStart();
    } else if (head.endsWith(REOPEN)) {
      parts.push(head.slice(0, -REOPEN.length).trimEnd());
      rest = REOPEN + tail;
    } else {
      parts.push(head.replace(/\n$/, '') + CLOSE);
      rest = REOPEN + tail;
    }
  }
  return [...parts, rest].filter((part) => part.trim());
}

function findCut(text: string, room: number): number {
  const window = text.slice(0, room);
  for (const mark of BREAKS) {
    const at = window.lastIndexOf(mark);
    if (at >= room / 2) return at + mark.length;
  }
  // Two units more, so that the character which straddles the edge is seen whole.
  const edge = new Intl.Segmenter().segment(text.slice(0, room + 2)).containing(room)?.index ?? room;
  let cut = edge >= room / 2 ? edge : window.replace(/\p{Cs}$/u, '').length;
  while (cut > room / 2 && text[cut - 1] === '`' && text[cut] === '`') cut -= 1;
  return cut;
}
