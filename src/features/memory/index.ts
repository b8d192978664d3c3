import type { Feature } from '../feature.ts';
import { createForgetAction, createResetAction } from './actions/forget.ts';
import { createMemoryAction } from './actions/memory.ts';
import { createSearchHistoryAction } from './actions/search-history.ts';
import { tables } from './data.ts';
import { createForgetting } from './forgetting.ts';
import { HistorySearch, Memories, SummaryStore } from './store.ts';
import { Summaries } from './summaries.ts';

export { Memories };

/** What the bot remembers beyond the latest messages, and forgetting it. */
export const memoryFeature: Feature = {
  tables,
  start({ db, settings, log, history, rules, memberNames, eraser, active, allTables, roleOf, ai }) {
    const memories = new Memories(db);
    const summaries = new Summaries({ settings, log, history, ai, store: new SummaryStore(db) });
    const forgetting = createForgetting({ db, eraser, active, tables: allTables });
    return {
      prompt: async ({ actor }) => ({
        recap: summaries.of(actor.chat),
        onShown: (shown) => summaries.refresh(actor, shown),
      }),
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
