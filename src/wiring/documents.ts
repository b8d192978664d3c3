import type { Action } from '../actions/action.ts';
import type { ActionParts } from './parts.ts';

export function wireDocumentActions(_parts: ActionParts): Action[] {
  return [];
}
