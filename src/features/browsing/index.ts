import type { Feature } from '../feature.ts';
import { createReadPageAction } from './actions/read-page.ts';
import { createSearchAction } from './actions/search.ts';
import { createReader } from './reader.ts';
import { RequestLimits } from './request-limits.ts';
import { WebSearch } from './search.ts';
import { SEARCH } from './settings.ts';
import { SeenLinks } from './store.ts';

/** Searches the web and reads its pages. */
export const browsingFeature: Feature = {
  settings: [SEARCH],
  start(core) {
    const { db, network, numbers, settings } = core;
    const seen = new SeenLinks(db);
    const requestLimits = new RequestLimits(numbers);
    return {
      actions: [
        createSearchAction(core, new WebSearch(settings), seen, requestLimits),
        createReadPageAction(createReader(network), seen, requestLimits),
      ],
    };
  },
};
