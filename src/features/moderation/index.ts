import type { Feature } from '../feature.ts';
import { createApprovalActions, createIgnoredAction } from './actions/approve.ts';
import { createBlockActions } from './actions/block.ts';
import { claim } from './actions/claim.ts';
import { createGroupRuleActions } from './actions/group.ts';

/** Where and whom the bot answers: approving groups, muting, triggers, blocking and claiming. */
export const moderationFeature: Feature = {
  start: (core) => ({
    actions: [
      ...createGroupRuleActions(core),
      ...createApprovalActions(core),
      ...createBlockActions(core),
      createIgnoredAction(core),
      claim,
    ],
  }),
};
