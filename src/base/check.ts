import type { Phrase } from './phrase.ts';

export interface Finding {
  readonly verdict: 'ok' | 'warning' | 'failed';
  /** What was found and, unless all is well, how to mend it. */
  readonly text: Phrase;
}

/** Tries something for real. Undefined when it does not apply to these settings. A rejection counts as a failure. */
export type Check = () => Promise<Finding | undefined>;
