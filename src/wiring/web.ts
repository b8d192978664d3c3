import type { Action } from '../actions/action.ts';
import type { ActionParts } from '../actions/parts.ts';
import { Outings } from '../actions/web/outings.ts';
import { createReadPageAction } from '../actions/web/read-page.ts';
import { createSearchAction } from '../actions/web/search.ts';
import { createReader } from '../browsing/reader.ts';
import { WebSearch } from '../browsing/search.ts';
import { SeenLinks } from '../browsing/seen-links.ts';

export function wireWebActions(parts: ActionParts): Action[] {
  const { db, settings, log, budgets, network } = parts;
  const shared = { seen: new SeenLinks(db), outings: new Outings(parts.numbers) };
  return [
    createSearchAction({ ...shared, settings, log, budgets, search: new WebSearch(settings) }),
    createReadPageAction({ ...shared, readPage: createReader(network) }),
  ];
}
