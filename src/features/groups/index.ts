import type { Feature } from '../feature.ts';
import { createEveryoneAction } from './actions/everyone.ts';
import { createInstructionsAction } from './actions/instructions.ts';
import { createPollAction } from './actions/poll.ts';
import { createReactAction } from './actions/react.ts';
import { createSetAction } from './actions/set.ts';
import { createSummaryAction } from './actions/summary.ts';
import { JoiningIn } from './joining-in.ts';
import { Missed } from './missed.ts';
import { GroupOptionStore } from './options.ts';
import { Tallies } from './tallies.ts';
import { Welcomes } from './welcomes.ts';

/** Life in a group: catching up, polls, welcomes, and joining in unasked. */
export const groupsFeature: Feature = {
  start(core) {
    const { db, settings, log, people, memberNames, rules, history, admission, outbox, channels, roleOf } = core;
    const { ai, alerts, tokenBudgets, persona } = core;
    const options = new GroupOptionStore(db);
    const tallies = new Tallies(db, rules);
    const welcomes = new Welcomes({
      db,
      log,
      people,
      memberNames,
      rules,
      admission,
      outbox,
      options,
      tallies,
      channels,
    });
    const joiningIn = new JoiningIn({
      db,
      log,
      history,
      rules,
      admission,
      outbox,
      ai,
      tokenBudgets,
      options,
      tallies,
      persona,
    });
    return {
      actions: [
        createSummaryAction({ settings, log, alerts, memberNames, rules, ai, missed: new Missed(db, history) }),
        createPollAction(outbox),
        createEveryoneAction({ db, memberNames, outbox, options, tallies, roleOf }),
        createReactAction(outbox),
        createSetAction({ rules, options, roleOf }),
        createInstructionsAction(rules, roleOf),
      ],
      on: {
        joined: (group, member) => welcomes.joined(group, member),
        overheard: (group, messageId) => joiningIn.overheard(group, messageId),
      },
      close() {
        welcomes.close();
        return joiningIn.close();
      },
    };
  },
};
