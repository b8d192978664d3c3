import type { Action } from '../actions/action.ts';
import { createReadDocumentAction } from '../actions/read-document.ts';
import { Documents } from '../documents/documents.ts';
import type { ActionParts } from './parts.ts';

export function wireDocumentActions(parts: ActionParts): Action[] {
  return [createReadDocumentAction({ ...parts, documents: new Documents(parts) })];
}
