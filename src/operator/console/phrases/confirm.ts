import type { Phrase } from '../../../base/phrase.ts';

export const confirmPhrases = {
  ask: (consequence: Phrase, line: string): Phrase => ({
    id: `${consequence.id}\nBelum ada yang diubah. Untuk melanjutkan, ketik: ${line} yakin`,
    en: `${consequence.en}\nNothing has changed yet. To go ahead, type: ${line} confirm`,
  }),
};
