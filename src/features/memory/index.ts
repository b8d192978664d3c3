import type { FeatureWith } from '../feature.ts';
import { createForgetAction, createResetAction } from './actions/forget.ts';
import { createMemoryAction } from './actions/memory.ts';
import { createSearchHistoryAction } from './actions/search-history.ts';
import { tables } from './data.ts';
import { createForgetting } from './forgetting.ts';
import { HistorySearch, Memories, SummaryStore } from './store.ts';
import { Summaries } from './summaries.ts';

export { Memories };

/** What the bot remembers beyond the latest messages, and forgetting it. */
export const memoryFeature: FeatureWith<Summaries> = {
  tables,
  start({ db, settings, log, history, rules, memberNames, eraser, active, allTables, roleOf, ai }) {
    const memories = new Memories(db);
    const summaries = new Summaries({ settings, log, history, ai, store: new SummaryStore(db) });
    const forgetting = createForgetting({ db, eraser, active, tables: allTables });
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
