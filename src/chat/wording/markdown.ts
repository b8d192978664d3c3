import { runInNewContext } from 'node:vm';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { clip } from '../../base/text.ts';
import { convertFormulas, revealFormulas } from './formulas.ts';
import { FENCE } from './split.ts';

const TIME_LIMIT_MS = 500;
/** Too short to be slow. Setting up the time limit would cost more than the work. */
const SHORT_TEXT = 300;
/** A wider monospaced line wraps on a phone. */
const PHONE_COLUMNS = 30;
/** A heading is repeated for every row, so a long one would multiply the text. */
const LONGEST_LABEL = 60;
const MARKS = { strong: '*', em: '_', del: '~' } as const;

/** Markdown and LaTeX in WhatsApp's formatting. What cannot be read in time is passed on as it was written. */
export function formatMarkdown(markdown: string): string {
  let source = markdown;
  const work = (): string => {
    source = convertFormulas(markdown);
    return revealFormulas(blocks(Lexer.lex(source), '\n\n'));
  };
  try {
    // Some inputs take the lexer quadratic time or overflow its stack, and only `vm` can interrupt running code.
    return markdown.length <= SHORT_TEXT ? work() : runInNewContext('work()', { work }, { timeout: TIME_LIMIT_MS });
  } catch {
    return revealFormulas(source);
  }
}

function blocks(tokens: readonly Token[], gap: string, depth = 0): string {
  return (tokens as MarkedToken[])
    .map((token) => block(token, depth))
    .filter(Boolean)
    .join(gap);
}

function block(token: MarkedToken, depth: number): string {
  switch (token.type) {
    case 'heading':
      return wrap('*', inline(token.tokens, '*'));
    case 'paragraph':
    case 'text':
      return token.tokens ? inline(token.tokens) : token.raw;
    // WhatsApp would show a language name as the first line of the code.
    case 'code':
      return token.codeBlockStyle === 'indented' ? token.raw.trimEnd() : fenced(token.text);
    case 'blockquote':
      return outsideCode(blocks(token.tokens, '\n'), (prose) => prose.replace(/^(?=.)/gm, '> '));
    case 'list':
      return token.items.map((item, index) => listItem(token, item, index, depth)).join('\n');
    case 'table':
      return table(token);
    case 'hr':
      return '──────────';
    case 'checkbox':
      return '';
    default:
      return token.raw.trim();
  }
}

function listItem(list: Tokens.List, item: Tokens.ListItem, index: number, depth: number): string {
  const bullet = list.ordered ? `${Number(list.start) + index}.` : depth === 0 ? '-' : '◦';
  const box = item.task ? `${item.checked ? '☑' : '☐'} ` : '';
  return `${'   '.repeat(depth)}${bullet} ${box}${blocks(item.tokens, '\n', depth + 1)}`;
}

/** A narrow table keeps its columns. A wide one becomes a short list for each row. */
function table({ header, rows }: Tokens.Table): string {
  const cellsOf = (row: Tokens.TableCell[]): string[] => row.map((cell) => inline(cell.tokens, '*_~`'));
  const [labels, body] = [cellsOf(header), rows.map(cellsOf)];
  const grid = [labels, ...body];
  const widths = labels.map((_, column) => Math.max(...grid.map((row) => row[column]?.length ?? 0)));
  if (body.length === 0 || widths.reduce((sum, width) => sum + width + 2, -2) <= PHONE_COLUMNS) {
    const lines = grid.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
    return fenced(lines.map((line) => line.trimEnd()).join('\n'));
  }
  const field = (cell: string, column: number): string =>
    labels[column] ? `${clip(labels[column], LONGEST_LABEL)}: ${cell}` : cell;
  const entry = (cell: string, column: number): string =>
    column === 0 ? wrap('*', field(cell, column)) : `- ${field(cell, column)}`;
  return body.map((row) => row.flatMap((cell, column) => (cell ? entry(cell, column) : [])).join('\n')).join('\n\n');
}

/** `omitted` are the marks that are already in force, or that would not be drawn here. */
function inline(tokens: readonly Token[], omitted = ''): string {
  return (tokens as MarkedToken[])
    .map((token, index) => {
      switch (token.type) {
        case 'strong':
        case 'em':
        case 'del': {
          if (!isEmphasis(token, tokens[index - 1]?.raw.at(-1), tokens[index + 1]?.raw[0])) return token.raw;
          const mark = MARKS[token.type];
          const text = inline(token.tokens, omitted + mark);
          return omitted.includes(mark) ? text : wrap(mark, text);
        }
        case 'link':
        case 'image': {
          if (!/^!?\[/.test(token.raw)) return token.text;
          const label = inline(token.tokens, omitted);
          return label && token.text !== token.href ? `${label} (${token.href})` : token.href;
        }
        case 'codespan':
          return omitted.includes('`') ? token.text : token.raw;
        case 'escape':
          return token.text;
        case 'br':
          return '\n';
        case 'checkbox':
          return '';
        default:
          return /^<br ?\/?>$/i.test(token.raw) ? '\n' : token.raw;
      }
    })
    .join('');
}

/** Markdown also sees emphasis in `2*3*4`, `(a)*(b)*(c)`, `__init__` and `~5~`. */
function isEmphasis({ raw, type }: Token, before = ' ', after = ' '): boolean {
  if (/[\p{L}\p{N})\]/]/u.test(before) || /[\p{L}\p{N}(]/u.test(after)) return false;
  return type === 'del' ? raw.startsWith('~~') : !/^__\w+__$/.test(raw);
}

/** A mark that touches the end of a link would be taken for part of it. */
function wrap(mark: string, text: string): string {
  const lastWord = text.slice(text.lastIndexOf(' ') + 1);
  return !text || lastWord.includes('://') ? text : `${mark}${text}${mark}`;
}

function fenced(code: string): string {
  return `${FENCE}\n${code}\n${FENCE}`;
}

function outsideCode(text: string, change: (prose: string) => string): string {
  return text
    .split(FENCE)
    .map((piece, index) => (index % 2 === 0 ? change(piece) : piece))
    .join(FENCE);
}
