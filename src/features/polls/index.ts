import type { Feature } from '../feature.ts';
import { createPollAction } from './actions.ts';
import { tables } from './data.ts';
import { Closings } from './jobs.ts';
import { Results } from './results.ts';
import { Polls } from './store.ts';

/** Sends polls, and reads the votes on the bot's and on members' own. */
export const pollsFeature: Feature = {
  tables,
  start(core) {
    const polls = new Polls(core.db);
    const results = new Results(core, polls);
    const closings = new Closings(core, polls, results);
    return {
      actions: [createPollAction(core, polls, results)],
      on: {
        polled: (chat, externalId, poll) => polls.add(chat, externalId, poll),
        voted(chat, voter, vote) {
          closings.heard();
          polls.cast(chat, voter, vote);
        },
        overheard: () => closings.heard(),
      },
      async cleanUp(now, dry) {
        if (!dry) polls.dropStrays(now);
        return {};
      },
      close: () => closings.stop(),
    };
  },
};
