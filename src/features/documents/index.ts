import type { Feature } from '../feature.ts';
import { createReadDocumentAction } from './actions.ts';
import { Documents } from './documents.ts';

/** Reads the PDF, Word, Excel and text files that people send. */
export const documentsFeature: Feature = {
  start(core) {
    const documents = new Documents(core);
    return { actions: [createReadDocumentAction(core, documents)] };
  },
};
