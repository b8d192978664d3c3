// The ways in which an Indonesian word may be written. Without a dictionary, some are no words: the index sorts them out.

/** With how chats shorten -nya. */
const CLITICS = ['', 'nya', 'ny', 'x', 'ku', 'mu', 'lah', 'kah', 'pun'];
/** -in is the spoken -kan and -i. */
const SUFFIXES = ['an', 'kan', 'i', 'in'];
const PLAIN_PREFIXES = ['di', 'ter', 'ber', 'per', 'memper', 'diper', 'nge', 'ke'];
/** The sound that meN-, peN- and the spoken N- put before a root, and whether it replaces the root's first letter. */
const NASALS: readonly (readonly [root: RegExp, nasal: string, replaces?: string])[] = [
  [/^p[aeiou]/, 'm', 'p'],
  [/^t[aeiou]/, 'n', 't'],
  [/^k[aeiou]/, 'ng', 'k'],
  [/^s[aeiou]/, 'ny', 's'],
  [/^[bfvp]/, 'm'],
  [/^[cdjzst]/, 'n'],
  [/^[aeioughk]/, 'ng'],
  [/^[lmnrwy]/, ''],
];
/** A shorter root is a chance part of too many words: "jam" of "jamin", "bul" of "bulan". */
const ROOT_LENGTH = 4;
/** These mark even a root of one syllable, as in "dicek" and "pengecekan". */
const SHORT_ROOT_PREFIXES = ['di', 'nge', 'menge', 'penge'];
const MAX_WORD_LENGTH = 30;
const MAX_ROOTS = 5;

const withClitics = (endings: readonly string[]): string[] =>
  endings.flatMap((ending) => CLITICS.map((clitic) => ending + clitic)).sort();
/** "Anak2" is "anak-anak". */
const BARE_ENDINGS = withClitics(['', '2', '²']);
const SUFFIXED_ENDINGS = withClitics(SUFFIXES);
const ALL_ENDINGS = withClitics(['', '2', '²', ...SUFFIXES, 'an2', '2an']);

/** `start` followed by any of `endings`, which are sorted. */
export interface Forms {
  readonly start: string;
  readonly endings: readonly string[];
}

/** `same`: the word but for clitics and doubling. `related`: also what shares a root with it. */
export function formsOf(word: string): { same: Forms[]; related: Forms[] } {
  if (!/^[a-z]{2,}(?:[2²][a-z]*)?$/.test(word) || word.length > MAX_WORD_LENGTH) return { same: [], related: [] };
  const bare = withoutEnding(word, BARE_ENDINGS).filter((rest) => rest === word || isWord(rest, word));
  const roots = [...new Set(bare.flatMap(rootsOf))].sort((a, b) => a.length - b.length).slice(0, MAX_ROOTS);
  const same = bare.map((start) => ({ start, endings: isTooShort(start) ? [''] : BARE_ENDINGS }));
  const derived = roots.flatMap((root) => [
    ...(root.length < 3 ? [] : [{ start: root, endings: root.length < ROOT_LENGTH ? BARE_ENDINGS : ALL_ENDINGS }]),
    ...prefixed(root).map((start) => ({ start, endings: start === `ke${root}` ? SUFFIXED_ENDINGS : ALL_ENDINGS })),
  ]);
  // Of two with one start, the later stays, which has more endings.
  return { same, related: [...new Map([...same, ...derived].map((forms) => [forms.start, forms])).values()] };
}

/** "Hp" takes endings, but "ta" and "bu" would find "tanya" and "buku". */
function isTooShort(word: string): boolean {
  return /^.?[aeiou]?$/.test(word);
}

/** "Kasnya" holds "kas", but "jumlah" no "jum". */
function isWord(rest: string, word: string): boolean {
  return rest.length >= ROOT_LENGTH || (!isTooShort(rest) && !/(?:lah|kah|pun)$/.test(word));
}

function withoutEnding(word: string, endings: readonly string[]): string[] {
  return endings.filter((ending) => word.endsWith(ending)).map((ending) => word.slice(0, word.length - ending.length));
}

function rootsOf(word: string): string[] {
  const stems = withoutEnding(word.replace(/[2²]/, ''), ['', ...SUFFIXES]);
  // Ke- is taken off only along with a suffix: "keputusan", but not "kepala".
  const unprefixed = stems.flatMap((stem) => (stem === word && stem.startsWith('ke') ? [] : withoutPrefix(stem)));
  return [...stems.filter((stem) => stem === word || stem.length >= ROOT_LENGTH), ...unprefixed];
}

/** Every root that `prefixed` would turn into this stem. */
function withoutPrefix(stem: string): string[] {
  const rests = Array.from({ length: 'memper'.length }, (_, index) => stem.slice(index + 1));
  return rests
    .flatMap((rest) => ['', 'p', 't', 'k', 's', 'c'].map((dropped) => dropped + rest))
    .filter((root) => root.length >= ROOT_LENGTH - 1 && root !== stem && prefixed(root).includes(stem));
}

function prefixed(root: string): string[] {
  if (root.length < ROOT_LENGTH) return root.length < 3 ? [] : SHORT_ROOT_PREFIXES.map((prefix) => prefix + root);
  const [, nasal = '', replaces = ''] = NASALS.find(([start]) => start.test(root)) ?? [];
  const voiced = nasal + root.slice(replaces.length);
  return [
    ...PLAIN_PREFIXES.map((prefix) => prefix + root),
    `me${voiced}`,
    `pe${voiced}`,
    // "Nulis", "ngirim", "nyoba".
    ...(nasal ? [root.startsWith('c') ? `ny${root.slice(1)}` : voiced] : []),
    // "Berenang", "bekerja".
    ...(/^(?:r|.er)/.test(root) ? [`be${root}`, `te${root}`, `pe${root}`] : []),
    ...(root === 'ajar' ? ['belajar', 'pelajar', 'pembelajar', 'mempelajar', 'dipelajar'] : []),
  ];
}
