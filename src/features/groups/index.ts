import type { FeatureWith } from '../feature.ts';
import { createEveryoneAction } from './actions/everyone.ts';
import { createInstructionsAction } from './actions/instructions.ts';
import { createMembersAction } from './actions/members.ts';
import { createReactAction } from './actions/react.ts';
import { createSetAction } from './actions/set.ts';
import { createSummaryAction } from './actions/summary.ts';
import { tables } from './data.ts';
import { JoiningIn } from './joining-in.ts';
import { Manners } from './manners.ts';
import { DailyCounts, GroupOptionStore, MissedMessages } from './store.ts';
import { Welcomes } from './welcomes.ts';

export type { Caller, Manners } from './manners.ts';

/** Life in a group: catching up, welcomes, and joining in unasked. */
export const groupsFeature: FeatureWith<Manners> = {
  tables,
  start(core) {
    const { db, outbox, rules } = core;
    const options = new GroupOptionStore(db);
    const counts = new DailyCounts(db, rules);
    const manners = new Manners(core, options, counts);
    const welcomes = new Welcomes(core, options, counts);
    const joiningIn = new JoiningIn(core, options, counts);
    return {
      api: manners,
      actions: [
        createSummaryAction(core, new MissedMessages(db)),
        createEveryoneAction(core, options, manners),
        createMembersAction(core),
        createReactAction(outbox),
        createSetAction(core, options),
        createInstructionsAction(core),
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
