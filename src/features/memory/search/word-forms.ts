// The ways in which an Indonesian word may be written. With no dictionary, many are no words, and those match nothing.
// Each costs a look-up in the index, so only the affixes that go together are combined.

/** With how chats shorten -nya. */
const POSSESSIVES = ['nya', 'ny', 'x', 'ku', 'mu'];
/** What leaves a word the same word. "Anak2" is "anak-anak". */
const ENDINGS = ['', ...POSSESSIVES, 'lah', 'kah', 'pun', '2', '²', '2nya', '2x'];
/** -in is the spoken -kan and -i. */
const SUFFIXES = ['an', 'kan', 'i', 'in'];
/** The sound that meN-, peN- and the spoken N- put before a root, and whether it replaces the root's first letter. */
const NASALS: readonly (readonly [root: RegExp, nasal: string, replaces?: true])[] = [
  [/^p[aeiou]/, 'm', true],
  [/^t[aeiou]/, 'n', true],
  [/^k[aeiou]/, 'ng', true],
  [/^s[aeiou]/, 'ny', true],
  [/^[bfvp]/, 'm'],
  [/^[cdjzst]/, 'n'],
  [/^[aeioughk]/, 'ng'],
];
/** A shorter root is a chance part of too many words: "jam" of "jamin", "bul" of "bulan". */
const SHORT_ROOT = 4;
/** Few roots are longer and also look as if they had a prefix, as "periksa" does. */
const LONG_ROOT = 7;
const MAX_WORD_LENGTH = 30;
const MAX_ROOTS = 4;

export interface Forms {
  /** The word but for clitics and doubling. */
  readonly same: readonly string[];
  /** Those, and what shares a root with it. */
  readonly related: readonly string[];
}

/** `word` is in lower case. */
export function formsOf(word: string): Forms {
  if (!/^[a-z]{2,}(?:[2²][a-z]*)?$/.test(word) || word.length > MAX_WORD_LENGTH)
    return { same: [word], related: [word] };
  const bare = without(word, ENDINGS).filter((rest) => isWordIn(rest, word));
  const same = [word, ...bare.flatMap((rest) => ENDINGS.map((ending) => rest + ending))];
  const roots = [...new Set(bare.flatMap(rootsOf))]
    .filter((root) => !/...nya$|[2²]/.test(root))
    .sort((a, b) => a.length - b.length)
    .slice(0, MAX_ROOTS);
  const derived = roots
    .flatMap((root) => [root, ...derivedFrom(root)])
    .flatMap((form) => {
      const isNoun = roots.includes(form) || /(?<!k)an$/.test(form);
      return [form, ...(isNoun ? POSSESSIVES : ['nya']).map((clitic) => form + clitic)];
    });
  return { same: [...new Set(same)], related: [...new Set([...same, ...derived])] };
}

/** "Kasnya" holds "kas" and "hpnya" "hp", but "tanya" holds no "ta" and "jumlah" no "jum". */
function isWordIn(rest: string, word: string): boolean {
  if (rest.length >= SHORT_ROOT) return true;
  return !/^.?[aeiou]?$/.test(rest) && (rest === word || !/(?:lah|kah|pun)$/.test(word));
}

function without(word: string, endings: readonly string[]): string[] {
  return endings.filter((ending) => word.endsWith(ending)).map((ending) => word.slice(0, word.length - ending.length));
}

/** The word itself, and every part of it from which `derivedFrom` makes it. */
function rootsOf(word: string): string[] {
  const parts = without(word, ['', ...SUFFIXES])
    .flatMap((stem) => Array.from({ length: 'mempel'.length + 1 }, (_, prefix) => stem.slice(prefix)))
    .flatMap((part) => (/^[aeiou]/.test(part) ? ['', 'p', 't', 'k', 's', 'c'].map((lost) => lost + part) : part));
  const roots = parts.filter((part) => derivedFrom(part).includes(word));
  const isUnlikely = (root: string): boolean =>
    (root.length >= LONG_ROOT && root.endsWith('an')) ||
    (root.length > LONG_ROOT && roots.some((other) => !word.startsWith(other)));
  const shortest = Math.min(word.length, ...roots.map((root) => root.length));
  return [word, ...roots].filter((root) => root.length === shortest || !isUnlikely(root));
}

function derivedFrom(root: string): string[] {
  const each = (stem: string, ...suffixes: string[]): string[] => suffixes.map((suffix) => stem + suffix);
  if (root.length < SHORT_ROOT - 1) return [];
  // These mark even a root of one syllable: "dicek", "pengecekan".
  const short = [...each(`di${root}`, '', 'kan', 'i', 'in'), ...each(`nge${root}`, '', 'in')];
  if (root.length < SHORT_ROOT) return [...short, `menge${root}`, `penge${root}an`];
  const [, nasal = '', replaces] = NASALS.find(([start]) => start.test(root)) ?? [];
  const voiced = nasal + root.slice(replaces ? 1 : 0);
  // "Berenang", "bekerja", "belajar".
  const r = root === 'ajar' ? 'l' : /^(?:r|kerja$|serta$)/.test(root) ? '' : 'r';
  return [
    ...short,
    ...each(root, ...SUFFIXES),
    ...each(`me${voiced}`, '', 'kan', 'i'),
    ...each(`pe${voiced}`, '', 'an'),
    // "Nulis", "ngirimin", "nyoba".
    ...each(root.startsWith('c') ? `ny${root.slice(1)}` : voiced, '', 'in'),
    ...each(`be${r}${root}`, '', 'an', 'kan'),
    ...each(`te${root.startsWith('r') ? '' : 'r'}${root}`, '', 'kan', 'i'),
    ...each(`pe${r}${root}`, 'an', 'kan', 'i'),
    ...each(`mempe${r}${root}`, '', 'kan', 'i'),
    ...each(`dipe${r}${root}`, '', 'kan', 'i'),
    `ke${root}an`,
  ];
}
