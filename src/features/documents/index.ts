import type { Feature } from '../feature.ts';
import { createReadDocumentAction } from './actions.ts';
import { Documents } from './documents.ts';

/** Reads the PDF, Word, Excel and text files that people send. */
export const documentsFeature: Feature = {
  start({ log, attachments, history, converter }) {
    const documents = new Documents({ attachments, converter, log });
    return { actions: [createReadDocumentAction({ attachments, history, documents })] };
  },
};
