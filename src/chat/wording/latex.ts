import { ACCENTS, LOWERED, NUMBER_SETS, RAISED, SYMBOLS } from './latex-symbols.ts';

const DEEPEST = 40;
export const THIN_SPACE = '\u202f';
const TOKEN = /\\(?:begin|end)\{[a-zA-Z]+\*?\}|\\[a-zA-Z]+|\\\\(?:\[[\d.]+[a-z]{2}\])?|\\[\s\S]|\s+|[\s\S]/gu;
const FUNCTION = /^(?:(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|exp|lim|min|max|sup|inf|det|gcd|deg|dim|arg|b?mod)$/;
const WORDS = /^(?:text(?:bf|it|rm|tt|sf|normal)?|mbox|emph)$/;
const STYLE =
  /^(?:math(?:rm|bf|it|sf|tt|cal|scr|frak)|boldsymbol|bm|operatorname|boxed|underline|(?:under|over)brace)$/;
const LAYOUT = /^(?:left|right|middle|[bB]igg?[lr]?|(?:display|text)style|(?:no)?limits|nonumber|notag|hline|rm|bf|!)$/;
const MATRIX_BRACKETS: Readonly<Record<string, string>> = { p: '()', v: '||', V: '‖‖', B: '{}' };

/** A formula as plain text. A command that is not known keeps its spelling, and so does a formula nested too deep. */
export function latexToText(latex: string): string {
  try {
    return tidy(new Formula(latex).row().replaceAll('\t', ' '));
  } catch (error) {
    if (error instanceof RangeError) return latex;
    throw error;
  }
}

/** While a formula is read, a tab stands between its cells and a line break between its rows. */
class Formula {
  readonly #tokens: readonly string[];
  #at = 0;
  #depth = 0;
  #inWords = false;

  constructor(latex: string) {
    this.#tokens = latex.match(TOKEN) ?? [];
  }

  row(end?: string): string {
    const pieces: string[] = [];
    let last = '';
    for (let token = this.#take(); token !== undefined && token !== end; token = this.#take()) {
      let piece = this.#read(token);
      if (/^\\[dtc]?frac$/.test(token)) {
        const isMixedNumber = /\d$/.test(last) && /^\d+\/\d+$/.test(piece);
        if (isMixedNumber) piece = ` ${piece}`;
        else if (this.#isFactorNext() || /[/÷:]$/.test(last) || /[\p{L}\p{N})]$/u.test(pieces.at(-1) ?? ''))
          piece = `(${piece})`;
      } else if (FUNCTION.test(piece) && /[\p{L}\p{N}]$/u.test(last)) piece = ` ${piece}`;
      // Or the root's degree would read as a power.
      else if (token === '\\sqrt' && !/^[√∛∜]/.test(piece) && /[\p{L}\p{N})]$/u.test(last)) piece = `·${piece}`;
      pieces.push(piece);
      if (piece.trim()) last = piece;
    }
    return pieces.join('');
  }

  #take(): string | undefined {
    return this.#tokens[this.#at++];
  }

  #peek(): string {
    return this.#tokens[this.#at]?.trim() || (this.#tokens[this.#at + 1] ?? '');
  }

  #isFactorNext(): boolean {
    const next = this.#tokens.slice(this.#at, this.#at + 4).find((token) => !/^(?:\s|\\[,;! ])/.test(token)) ?? '';
    const name = next.startsWith('\\') ? next.slice(1) : '';
    return FUNCTION.test(name) || /^(?:[\p{L}\d(^!]|\\(?:.?frac|sqrt|left)$)/u.test(SYMBOLS.get(name) ?? next);
  }

  #skip(token: string): boolean {
    if (this.#peek() !== token) return false;
    this.#at = this.#tokens.indexOf(token, this.#at) + 1;
    return true;
  }

  #argument(): string {
    if (!this.#tokens[this.#at]?.trim()) this.#at += 1;
    return this.#read(this.#take() ?? '');
  }

  #read(token: string): string {
    if (++this.#depth > DEEPEST) throw new RangeError('The formula is nested too deep.');
    const text = token.startsWith('\\') ? this.#command(token.slice(1)) : this.#character(token);
    this.#depth -= 1;
    return text;
  }

  #character(token: string): string {
    if (token === '{') return this.row('}');
    if (token === '~' || /^\s/.test(token)) return ' ';
    if (this.#inWords) return token;
    if (token === '^') return script(this.#argument(), RAISED, '^');
    if (token === '_') return script(this.#argument(), LOWERED, '_');
    // WhatsApp would take two asterisks for bold.
    return token === '*' ? '∗' : token === '&' ? '\t' : token;
  }

  #command(name: string): string {
    const symbol = SYMBOLS.get(name);
    if (symbol) return symbol;
    const accent = ACCENTS.get(name);
    if (accent) {
      const base = this.#argument();
      return (/^(?:overline|cancel)$/.test(name) ? base.replace(/\S/gu, `$&${accent}`) : base + accent).normalize();
    }
    if (name.startsWith('\\')) return '\n';
    if (name.startsWith('begin{')) return this.#environment(name.slice('begin{'.length, -1));
    if (FUNCTION.test(name)) return name.replace('bmod', 'mod') + (/^[{\d]/.test(this.#peek()) ? ' ' : '');
    if (STYLE.test(name)) return this.#argument();
    if (WORDS.test(name)) return this.#words();
    if (LAYOUT.test(name)) {
      if (name === 'left' || name === 'right') this.#skip('.');
      return '';
    }
    if (/^(?:[\s;:>]|q?quad)$/.test(name)) return ' ';
    if (/^[dtc]?frac$/.test(name)) return `${grouped(this.#argument(), true)}/${grouped(this.#argument())}`;
    if (/^[dt]?binom$/.test(name)) return `C(${this.#argument()}, ${this.#argument()})`;
    if (/^(?:color|textcolor|label|hspace|vspace|phantom)$/.test(name)) {
      this.#argument();
      return name === 'hspace' ? ' ' : '';
    }
    switch (name) {
      case ',':
        return THIN_SPACE;
      case 'sqrt': {
        const degree = this.#skip('[') ? this.row(']') : '';
        const root =
          ({ 3: '∛', 4: '∜' } as Record<string, string>)[Number(degree)] ?? `${script(degree, RAISED, '^')}√`;
        const under = grouped(this.#argument());
        return root + (this.#isFactorNext() && under[0] !== '(' ? `(${under})` : under);
      }
      case 'mathbb':
        return this.#argument().replace(/[A-Z]/g, (letter) => NUMBER_SETS.get(letter) ?? letter);
      // Chemistry: a number after an element counts its atoms, unless a sign makes it a charge.
      case 'ce':
        return this.#argument()
          .replaceAll('<=>', '⇌')
          .replaceAll('->', '→')
          .replace(/(?<=[A-Za-z)])\d+(?![\d+-])/g, (count) => script(count, LOWERED, '_'));
      case 'pmod':
        return ` (mod ${this.#argument()})`;
      case 'tag':
        return ` (${this.#argument()})`;
      case 'xrightarrow':
        return ` –(${this.#argument()})→ `;
      case 'overset':
      case 'stackrel':
      case 'underset': {
        const note = this.#argument();
        return `${this.#argument()}(${note})`;
      }
      default: {
        if (!/^[a-z]/i.test(name)) return name;
        let spelled = `\\${name}`;
        while (this.#tokens[this.#at] === '{') spelled += `{${this.#argument()}}`;
        return spelled;
      }
    }
  }

  #words(): string {
    const before = this.#inWords;
    this.#inWords = true;
    const words = this.#argument();
    this.#inWords = before;
    return words;
  }

  #environment(name: string): string {
    if (/^(?:array|alignat|alignedat)/.test(name)) this.#argument();
    const rows = this.row(`\\end{${name}}`)
      .split('\n')
      .map((row) => row.split('\t').map(tidy).filter(Boolean))
      .filter((cells) => cells.length > 0);
    if (name.endsWith('cases'))
      return `{ ${rows.map((cells) => cells.map((cell) => cell.replace(/,$/, '')).join(', ')).join('; ')} }`;
    if (!/matrix/.test(name)) return rows.map((cells) => cells.join(name === 'array' ? ' | ' : ' ')).join('\n');
    const [open, close] = MATRIX_BRACKETS[name.charAt(0)] ?? '[]';
    return `${open}${rows.map((cells) => cells.join(', ')).join('; ')}${close}`;
  }
}

function tidy(text: string): string {
  return text
    .replace(/ +/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .trim();
}

/** In brackets, unless it is one number, letter or bracket with its scripts. A numerator may be any product. */
function grouped(part: string, isNumerator = false): string {
  const text = tidy(part);
  const single = /^(?:√?\d[\d.,\u202f]*|[√d∂Δ]?\p{L}|\([^()]*\))[\p{No}\p{Lm}\p{M}⁺⁻!]*$/u;
  return single.test(text) || (isNumerator && /^-?[\p{L}\p{N}\p{M}√!]+$/u.test(text)) ? text : `(${text})`;
}

function script(part: string, alphabet: ReadonlyMap<string, string>, mark: string): string {
  const characters = [...part.replaceAll(' ', '')];
  if (mark === '^' && /^[∘°′∗†]+$/.test(part)) return part.replace('∘', '°');
  if (characters.every((character) => alphabet.has(character)))
    return characters.map((character) => alphabet.get(character)).join('');
  return characters.length === 1 ? mark + tidy(part) : `${mark}(${tidy(part)})`;
}
