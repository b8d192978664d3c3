import { tagsOf } from './xml.ts';

const LEVELS = 9;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

/** As Word names them. `lvlText` is like `%1.%2)`. */
type Level = Partial<Record<'start' | 'numFmt' | 'lvlText', string>>;

interface Definition {
  readonly levels: Level[];
  /** Lists that share a definition go on counting from each other. */
  readonly counts: number[];
}

/** What puts a paragraph in a list: its own properties, or else its style's. */
export type Listing = Partial<Record<'pStyle' | 'numId' | 'ilvl', string>>;

/** Word does not store the "3." of a list, yet people ask about "number 3". */
export class Numbering {
  readonly #lists = new Map<string, { definition: Definition; restarts: Map<number, number> }>();
  readonly #styles = new Map<string, Listing>();

  constructor(numbering: Buffer, styles: Buffer) {
    const definitions = new Map<string, Definition>();
    let definition: Definition = { levels: [], counts: [] };
    let restarts = new Map<number, number>();
    let [numId, depth] = ['', 0];
    for (const { name, isEnd, attributes } of tagsOf(numbering, ['Choice'])) {
      if (isEnd) continue;
      const { val = '' } = attributes;
      if (name === 'abstractNum') {
        definition = { levels: [], counts: [] };
        definitions.set(attributes.abstractNumId ?? '', definition);
      } else if (name === 'lvl' || name === 'lvlOverride') depth = depthOf(attributes.ilvl);
      else if (name === 'start' || name === 'numFmt' || name === 'lvlText') {
        definition.levels[depth] = { ...definition.levels[depth], [name]: val };
      } else if (name === 'num') numId = attributes.numId ?? '';
      else if (name === 'abstractNumId') {
        definition = definitions.get(val) ?? { levels: [], counts: [] };
        restarts = new Map();
        this.#lists.set(numId, { definition, restarts });
      } else if (name === 'startOverride') restarts.set(depth, Number(val));
    }

    let style: Listing = {};
    for (const { name, isEnd, attributes } of tagsOf(styles)) {
      if (isEnd) continue;
      if (name === 'style') {
        style = {};
        this.#styles.set(attributes.styleId ?? '', style);
      } else if (name === 'numId' || name === 'ilvl') style[name] = attributes.val;
    }
  }

  /** The label of the next paragraph, with a space after it. Empty outside a list. */
  next(own: Listing): string {
    const { numId = '', ilvl } = { ...this.#styles.get(own.pStyle ?? ''), ...own };
    const list = this.#lists.get(numId);
    if (!list) return '';
    const { levels, counts } = list.definition;
    const depth = depthOf(ilvl);
    const startOf = (level: number): number => Number(levels[level]?.start ?? 1);
    counts[depth] = list.restarts.get(depth) ?? (counts[depth] ?? startOf(depth) - 1) + 1;
    counts.length = depth + 1;
    list.restarts.delete(depth);

    const { numFmt, lvlText = '' } = levels[depth] ?? {};
    const label = lvlText.replace(/%([1-9])/g, (_, digit: string) => {
      const level = Number(digit) - 1;
      return spell(counts[level] ?? startOf(level), levels[level]?.numFmt);
    });
    return label && `${'  '.repeat(depth)}${numFmt === 'bullet' ? '-' : label} `;
  }
}

function depthOf(ilvl = '0'): number {
  return Math.min(Math.max(Number.parseInt(ilvl, 10) || 0, 0), LEVELS - 1);
}

function spell(count: number, format = 'decimal'): string {
  if (format === 'none') return '';
  if (!(count >= 1 && count < 4000) || !/(?:Letter|Roman)$/.test(format)) return String(count);
  const letters = format.endsWith('Roman')
    ? roman(count)
    : String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  return format.startsWith('upper') ? letters.toUpperCase() : letters;
}

function roman(count: number): string {
  const step = ROMAN.find(([, value]) => value <= count);
  return step ? step[0] + roman(count - step[1]) : '';
}
