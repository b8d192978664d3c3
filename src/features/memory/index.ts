import type { Feature } from '../feature.ts';
import { createForgetAction, createResetAction } from './actions/forget.ts';
import { createMemoryAction } from './actions/memory.ts';
import { createSearchHistoryAction } from './actions/search-history.ts';
import { tables } from './data.ts';
import { HistorySearch, Memories, SummaryStore } from './store.ts';
import { Summaries } from './summaries.ts';

export { Memories };

/** What the bot remembers beyond the latest messages, and forgetting it. */
export const memoryFeature: Feature = {
  tables,
  start(core) {
    const memories = new Memories(core.db);
    const summaries = new Summaries(core, new SummaryStore(core.db));
    return {
      prompt: async ({ actor }) => ({
        recap: summaries.of(actor.chat),
        onShown: (shown) => summaries.refresh(actor, shown),
      }),
      actions: [
        createSearchHistoryAction(core, new HistorySearch(core.db, core.history)),
        createMemoryAction(memories),
        createForgetAction(core, memories),
        createResetAction(core),
      ],
      close: () => summaries.close(),
    };
  },
};
