import type { Action } from '../actions/action.ts';
import type { ActionParts } from '../actions/parts.ts';
import { createReadDocumentAction } from '../actions/read-document.ts';
import { Documents } from '../documents/documents.ts';

export function wireDocumentActions(parts: ActionParts): Action[] {
  return [createReadDocumentAction({ ...parts, documents: new Documents(parts) })];
}
