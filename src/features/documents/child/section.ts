import type { Problem } from '../outcome.ts';

/** A page of a PDF, a sheet, or the whole of any other file. */
export interface Section {
  readonly title?: string;
  /** Its row of column names is repeated in every part that it runs into. */
  readonly isTable?: boolean;
  readonly lines: Iterable<string>;
}

export class Unreadable extends Error {
  constructor(
    readonly problem: Problem,
    readonly row?: number,
  ) {
    super(problem);
  }
}

/** The fault is the server's, and the file may be sound. */
export class NoParser extends Error {}
