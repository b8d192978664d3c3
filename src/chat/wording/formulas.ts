import { anyOf, CODE } from './code.ts';
import { latexToText, THIN_SPACE } from './latex.ts';
import { SYMBOLS } from './latex-symbols.ts';

/** Each body stops at the next opening mark, so that a mark which is never closed costs one pass. */
const FORMULA = anyOf(
  [
    CODE,
    /```[\s\S]*|https?:\/\/\S+|\\[$\\]/,
    /\$\$(?<display>(?:[^$\\`]|\\[\s\S])+)\$\$/,
    /\$(?<dollars>(?:[^$\\`\n]|\\.)+)\$/,
    /\\\((?<round>(?:[^\\]|\\[^()])+)\\\)/,
    /\\\[(?<square>(?:[^\\]|\\[^[\]])+)\\\]/,
    /(?<environment>\\begin\{(?<name>(?:align|equation|gather|cases|array|\w?matrix)\w*\*?)\}(?:(?!\\begin\{\k<name>\})[\s\S]){0,4000}?\\end\{\k<name>\})/,
    /(?<![\w:\\/.%])(?<bare>\\(?:[dt]?frac|sqrt|boxed|text)(?:\{(?:[^{}\n]|\{[^{}\n]*\})*\}){1,2})/,
    /(?<![^\s(])\\(?<symbol>[a-zA-Z]+)(?![\w\\/{]|\.\w)/,
    /(?<=\d)(?<separator>\\,|\{,\})(?=\d)/,
  ],
  'g',
);
const LATEX_SIGN = /\\[a-zA-Z]{2}|\\[,%;]|\^|\{,\}/;
/** What stands between the dollars of `$10, 5$` or `$8/bln (7 US$)`: two amounts, and nothing to calculate. */
const TWO_PRICES = /^\d[\d.,]*(?:k|rb|jt|\/[a-z]{2,})?(?:; | \(?| & | ?[–~] ?|, )\d[\d.,]*(?:k|rb|jt| ?[A-Z]{2})?$/;
/** What Markdown would act on. Inside a formula each is swapped for a noncharacter, which Unicode keeps for such use. */
const MARKDOWN_SIGNS = '\\*_~`|[]<>#+-\n';
const FIRST_STAND_IN = 0xfdd0;

/** Makes LaTeX readable, and hides the result from Markdown until `revealFormulas`. */
export function convertFormulas(markdown: string): string {
  const next = new RegExp(FORMULA);
  let done = '';
  let from = 0;
  for (let found = next.exec(markdown); found; found = next.exec(markdown)) {
    const after = markdown.slice(next.lastIndex, next.lastIndex + 4);
    const text = readable(found.groups ?? {}, markdown.charAt(found.index - 1), after);
    if (text !== undefined) {
      done += markdown.slice(from, found.index) + [...text].map(hide).join('');
      from = next.lastIndex;
    }
    // The second of two dollars that held no formula may open one.
    else if (found.groups?.dollars) next.lastIndex -= 1;
  }
  return done + markdown.slice(from);
}

export function revealFormulas(text: string): string {
  return text.replace(/[\ufdd0-\ufdef]/g, (standIn) => MARKDOWN_SIGNS.charAt(standIn.charCodeAt(0) - FIRST_STAND_IN));
}

function hide(character: string): string {
  const index = MARKDOWN_SIGNS.indexOf(character);
  return index < 0 ? character : String.fromCharCode(FIRST_STAND_IN + index);
}

function readable(parts: Partial<Record<string, string>>, before: string, after: string): string | undefined {
  const { display, dollars, round, square, environment, bare, symbol, separator } = parts;
  if (symbol) return SYMBOLS.get(symbol);
  if (separator) return separator === '{,}' ? ',' : THIN_SPACE;
  if (dollars && !isInlineFormula(dollars, before, after)) return undefined;
  if (display && (isProse(display) || !/\w/.test(display))) return undefined;
  // Markdown escapes brackets in the same way.
  if (square && !/^\s|[\\^_=+<>]/.test(square)) return undefined;
  const latex = display ?? dollars ?? round ?? square ?? environment ?? bare;
  return latex && latexToText(latex.replace(/\n> /g, '\n'));
}

function isProse(text: string): boolean {
  return (
    !LATEX_SIGN.test(text) &&
    !/[=_]/.test(text) &&
    /[A-Za-z][a-z]{2} | [A-Za-z][a-z]{2}|^[\d.,]+ \(?[A-Z]+$|^[\d.,]+ [a-z]{2} /.test(text)
  );
}

/**
 * Dollars also mark prices and variables: `$5 and $10`, `5$ or 6$`, `$HOME/$USER`, `$a=$(pwd)`.
 * Only Indonesian's -nya may touch a formula's end.
 */
function isInlineFormula(body: string, before: string, after: string): boolean {
  const isTight = body === body.trim();
  if (isTight && /^(?:\\[a-zA-Z]{2}|\^[\w{\\]|_[\d{])/.test(body)) return true;
  if (
    /\w/.test(before) ||
    (/^[\w{(]/.test(after) && !/^nya\b/.test(after)) ||
    /["]|[=/:,;(]$/.test(body) ||
    arePrices(body) ||
    isProse(body)
  )
    return false;
  return isTight || (/^ .* $/.test(body) && (LATEX_SIGN.test(body) || /^ [a-z] $|\w ?[=+<>] \S/i.test(body)));
}

/** `$5-10$` is a range, and `$10-5$` a subtraction. */
function arePrices(body: string): boolean {
  const [, low, high] = /^(\d+)-(\d+)$/.exec(body) ?? [];
  return TWO_PRICES.test(body) || Number(low) < Number(high);
}
