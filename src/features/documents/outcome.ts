/** Why a file gave no text. Each has its own message. */
export const PROBLEMS = [
  'empty',
  'scanned',
  'lockedPdf',
  'lockedOffice',
  'legacy',
  'broken',
  'unpacksTooLarge',
  'unsupported',
] as const;
export type Problem = (typeof PROBLEMS)[number];

export interface DocumentText {
  readonly parts: readonly string[];
  /** The file goes on after the last part. */
  readonly isCut: boolean;
}

/** What the child leaves in `out`, as JSON. */
export type Outcome = DocumentText | { readonly problem: Problem };
