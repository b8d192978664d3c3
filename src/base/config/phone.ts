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
