import type { Feature } from '../feature.ts';
import { createBasicActions, createUsageAction } from './actions/basics.ts';
import { createHelpAction } from './actions/help.ts';
import { createStopAction } from './actions/stop.ts';

export { SECTION_TITLES } from './phrases/help.ts';

/** Help, and the commands that every bot has. */
export const basicsFeature: Feature = {
  start: ({ settings, rules, roleOf, active, tokenBudgets, persona, actions }) => ({
    actions: [
      ...createBasicActions({ settings, rules, roleOf, persona }),
      createStopAction(active),
      createUsageAction(tokenBudgets, settings),
      createHelpAction(actions, { roleOf, botName: () => persona().name }),
    ],
  }),
};
