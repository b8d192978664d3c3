import type { FeatureWith } from '../feature.ts';
import { createForgetAction, createResetAction } from './actions/forget.ts';
import { createMemoryAction } from './actions/memory.ts';
import { createSearchHistoryAction } from './actions/search-history.ts';
import { Forgetting } from './forgetting.ts';
import { HistorySearch, Memories, SummaryStore } from './store.ts';
import { Summaries } from './summaries.ts';

export { Memories };

/** What the bot remembers beyond the latest messages, and forgetting it. */
export const memoryFeature: FeatureWith<Summaries> = {
  start({ db, settings, log, history, rules, memberNames, eraser, active, roleOf, ai }) {
    const memories = new Memories(db);
    const forgetting = new Forgetting({ db, eraser, active, memories });
    const summaries = new Summaries({ settings, log, history, ai, store: new SummaryStore(db) });
    return {
      api: summaries,
      actions: [
        createSearchHistoryAction({ rules, memberNames, search: new HistorySearch(db, history) }),
        createMemoryAction(memories),
        createForgetAction({ memories, forgetting, roleOf }),
        createResetAction({ memories, forgetting, roleOf }),
      ],
      close: () => summaries.close(),
    };
  },
};
