import type { Phrase } from '../../../base/phrase.ts';

/** Why a text is no value of some type. Not an error, since an import tries every type on every cell. */
export class Misfit {
  constructor(
    readonly reason: Phrase,
    /** It is of that type, but can be read in two ways. */
    readonly isAmbiguous = false,
  ) {}
}
