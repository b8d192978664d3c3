/**
 * A phone number as people type it (`0812-3456-789`, `+62 812 …`, `+62 (0)812…`), as digits with the country code.
 * A number that starts with a single 0 is Indonesian.
 */
export function parsePhoneNumber(typed: string): string | undefined {
  // Numbers copied from WhatsApp carry invisible direction marks and non-breaking hyphens, and people copy the <> of a hint.
  const compact = typed.normalize('NFKC').replace(/[\s\p{Pd}\p{Cf}\p{M}.()<>]/gu, '');
  if (!/^\+?\d+$/.test(compact)) return undefined;
  const digits = compact.replace(/^(\+|00)/, '').replace(/^(62)?0/, '62');
  return /^[1-9]\d{7,14}$/.test(digits) ? digits : undefined;
}

const INDONESIAN_WITHOUT_ZERO = /^8[1235789]\d{7,10}$/;
/** The mobile numbers of Japan, South Korea, Hong Kong, Macau, Cambodia and Taiwan that have the same shape. */
const ALSO_FOREIGN = /^(81[789]0\d{8}|8210\d{8}|852[4-9]\d{7}|8536\d{7}|855[16-9]\d{7,8}|8869\d{8})$/;

/**
 * A number that someone typed to name an account. Indonesians also leave out the 0, as in `812-3456-7890`. Where that
 * could as well be another country's number there is no answer, since a guess could name a stranger.
 */
export function parseAccountNumber(typed: string): string | undefined {
  const digits = parsePhoneNumber(typed.replace(/(?<=\d\s*)\(0\)/, ''));
  const hasPrefix = /^\D*[+0]/.test(typed.normalize('NFKC'));
  if (!digits || hasPrefix || !INDONESIAN_WITHOUT_ZERO.test(digits)) return digits;
  return ALSO_FOREIGN.test(digits) ? undefined : `62${digits}`;
}

/** One line may be dialled with a digit that its WhatsApp account lacks, or the reverse. */
const OTHER_FORMS: readonly (readonly [RegExp, string])[] = [
  // Brazil's ninth digit. Eight digits that start with 2 to 5 are somebody else's landline.
  [/^(55\d\d)9([6-9]\d{7})$/, '$1$2'],
  [/^(55\d\d)([6-9]\d{7})$/, '$19$2'],
  // The mobile prefixes of Mexico and Argentina.
  [/^521(\d{10})$/, '52$1'],
  [/^52([2-9]\d{9})$/, '521$1'],
  [/^54([1-3]\d{9})$/, '549$1'],
];

/** The number itself, and any other that WhatsApp may know the same line by. */
export function formsOf(digits: string): string[] {
  return [
    digits,
    ...OTHER_FORMS.filter(([shape]) => shape.test(digits)).map(([shape, to]) => digits.replace(shape, to)),
  ];
}
