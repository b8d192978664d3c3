import type { Action } from '../chat/actions/action.ts';
import { createReadPageAction } from '../features/browsing/actions/read-page.ts';
import { createSearchAction } from '../features/browsing/actions/search.ts';
import { createReader } from '../features/browsing/reader.ts';
import { RequestLimits } from '../features/browsing/request-limits.ts';
import { WebSearch } from '../features/browsing/search.ts';
import { SeenLinks } from '../features/browsing/store.ts';
import type { ActionParts } from './parts.ts';

export function wireWebActions(parts: ActionParts): Action[] {
  const { db, settings, log, tokenBudgets, network } = parts;
  const shared = { seen: new SeenLinks(db), requestLimits: new RequestLimits(parts.numbers) };
  return [
    createSearchAction({ ...shared, settings, log, tokenBudgets, search: new WebSearch(settings) }),
    createReadPageAction({ ...shared, readPage: createReader(network) }),
  ];
}
