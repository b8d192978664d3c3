import type { Feature } from '../feature.ts';
import { createBasicActions, createStopAction, createUsageAction } from './actions/basics.ts';
import { createHelpAction } from './actions/help.ts';

export { SECTION_TITLES } from './phrases/help.ts';

/** Help, and the commands that every bot has. */
export const basicsFeature: Feature = {
  start: (core) => ({
    actions: [...createBasicActions(core), createStopAction(core), createUsageAction(core), createHelpAction(core)],
  }),
};
