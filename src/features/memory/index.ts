import type { FeatureWith } from '../feature.ts';
import { createForgetAction, createResetAction } from './actions/forget.ts';
import { createMemoryAction } from './actions/memory.ts';
import { createSearchHistoryAction } from './actions/search-history.ts';
import { tables } from './data.ts';
import { HistorySearch } from './search/store.ts';
import { Memories } from './store.ts';
import { CatchingUp } from './summaries/catching-up.ts';
import { Pieces } from './summaries/pieces.ts';
import { Recap } from './summaries/recap.ts';
import { PieceStore } from './summaries/store.ts';

export { type CatchUp, MOST_MESSAGES, newestOf, type Shortfall } from './summaries/catching-up.ts';
export type { Stretch } from './summaries/store.ts';

export { Memories };

/** What the bot remembers beyond the latest messages, and forgetting it. */
export const memoryFeature: FeatureWith<CatchingUp> = {
  tables,
  start(core) {
    const memories = new Memories(core.db);
    const pieces = new Pieces(core, new PieceStore(core.db, core.history));
    const recap = new Recap(core, pieces);
    return {
      api: new CatchingUp(core, pieces),
      prompt: async ({ actor }) => ({
        recap: recap.of(actor.chat),
        onShown: (shown) => recap.refresh(actor, shown),
      }),
      actions: [
        createSearchHistoryAction(core, new HistorySearch(core.db)),
        createMemoryAction(memories),
        createForgetAction(core, memories),
        createResetAction(core),
      ],
      close: () => recap.close(),
    };
  },
};
