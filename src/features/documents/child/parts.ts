import { clipToTokens } from '../../../ai/tokens.ts';
import { cutPoint, shorten } from '../cut.ts';
import { MAX_CHARACTERS, PART_TOKENS } from '../limits.ts';
import type { DocumentText } from '../outcome.ts';
import { type Section, Unreadable } from './section.ts';

const MAX_TITLE_LENGTH = 100;
const MAX_HEADER_LENGTH = 600;
/** Title rows may come before the columns' names. */
const HEADER_WITHIN_ROWS = 10;

interface Heading {
  readonly from: number;
  readonly to: number;
  /** Opens a part that starts between `from` and `to`. */
  readonly text: string;
}

/** Divides a document into parts that each make sense alone. It stops the parser once there is enough. */
export async function divide(sections: AsyncIterable<Section>): Promise<DocumentText> {
  const headings: Heading[] = [];
  let whole = '';
  for await (const { title, isTable, lines } of sections) {
    const label = title ? `[${shorten(title, MAX_TITLE_LENGTH)}]\n` : '';
    const from = whole.length;
    const top: string[] = [];
    whole += label;
    for (const line of lines) {
      if (top.length < HEADER_WITHIN_ROWS) top.push(line);
      whole += `${line}\n`;
      if (whole.length > MAX_CHARACTERS) break;
    }
    const header = isTable ? `${shorten(fullest(top), MAX_HEADER_LENGTH)}\n…\n` : '';
    headings.push({ from, to: whole.length, text: label + header });
    if (whole.length > MAX_CHARACTERS) break;
  }

  const kept = whole.slice(0, cutPoint(whole, MAX_CHARACTERS)).trimEnd();
  if (!kept) throw new Unreadable('empty');
  const parts: string[] = [];
  for (let at = 0; at < kept.length; ) {
    const rest = kept.slice(at);
    const length = cutPoint(rest, Math.min(3 * PART_TOKENS, clipToTokens(rest, PART_TOKENS).length));
    const heading = headings.find(({ from, to }) => from < at && at < to)?.text ?? '';
    parts.push(heading + rest.slice(0, length).replace(/\n$/, ''));
    at += length;
  }
  return { parts, isCut: whole.length > MAX_CHARACTERS };
}

/** The first of the rows with the most filled cells. Quoted text and decimal commas do not count as more cells. */
function fullest(rows: readonly string[]): string {
  const separator = ['\t', ';'].find((one) => rows.filter((row) => row.includes(one)).length > rows.length / 2) ?? ',';
  const cells = rows.map(
    (row) =>
      row
        .replace(/"[^"]+"/g, 'x')
        .split(separator)
        .filter(Boolean).length,
  );
  return rows[cells.indexOf(Math.max(...cells))] ?? '';
}
