import { Refusal } from '../../../base/errors.ts';
import { stickerPhrases } from '../phrases/stickers.ts';

/** More would be too small to read on a phone. */
const MAX = { characters: 300, lines: 16 };
/** The longest emoji takes 15 UTF-16 units. */
const MAX_UNITS = 15 * MAX.characters;
/** A longer word may break, rather than make all the text tiny. */
const LONGEST_WORD = 20;
const BREAK_EVERY = 4;
const ZERO_WIDTH_SPACE = '\u200b';
const NOT_IN_THE_FONTS = /(?![\p{sc=Latin}\p{sc=Arabic}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}])\p{L}/u;
const DECORATIVE_LETTERS = /[\u{1d400}-\u{1d7ff}\uff01-\uff5e\u2102-\u2121\u2124-\u2134]/gu;

/** Text as the bundled fonts can draw it. Throws a `Refusal` for what would be unreadable. */
export function drawable(typed: string): string {
  if (typed.length > MAX_UNITS) throw new Refusal(stickerPhrases.textTooLong(MAX));
  const lines = typed
    .normalize()
    .replace(DECORATIVE_LETTERS, (letter) => letter.normalize('NFKC'))
    .split(/[\r\n\u2028\u2029]+/)
    .map((line) => line.replace(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, ' ').trim())
    .filter(Boolean);
  const text = lines.join('\n');
  if (!/(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}\p{P}\p{S}]/u.test(text))
    throw new Refusal(stickerPhrases.howTo);
  if (lines.length > MAX.lines || charactersOf(text).length > MAX.characters) {
    throw new Refusal(stickerPhrases.textTooLong(MAX));
  }
  if (NOT_IN_THE_FONTS.test(text)) throw new Refusal(stickerPhrases.unknownScript);
  return text.replace(/\S+/g, breakable);
}

function breakable(word: string): string {
  const characters = charactersOf(word);
  if (characters.length <= LONGEST_WORD) return word;
  return characters.map((one, index) => (index % BREAK_EVERY === 0 ? ZERO_WIDTH_SPACE : '') + one).join('');
}

function charactersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}
