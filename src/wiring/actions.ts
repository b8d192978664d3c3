import type { Action } from '../actions/action.ts';
import { createBasicActions } from '../actions/basics.ts';
import { createHelpAction } from '../actions/help.ts';
import { createInstructionsAction } from '../actions/instructions.ts';
import { createApprovalActions } from '../actions/moderation/approve.ts';
import { createBlockActions } from '../actions/moderation/block.ts';
import { createGroupRuleActions } from '../actions/moderation/group.ts';
import { createIgnoredAction } from '../actions/moderation/ignored.ts';
import { createRemindAction } from '../actions/remind.ts';
import { createStopAction } from '../actions/stop.ts';
import { createUsageAction } from '../actions/usage.ts';
import { createViewPhotoAction } from '../actions/view-photo.ts';
import { createWorkspaceAction } from '../actions/workspace/action.ts';
import { createPackages } from '../packages/packages.ts';
import type { Reminders } from '../reminders/records.ts';
import type { Sandbox } from '../sandbox/types.ts';
import { siteLink } from '../web/site-link.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import type { MindParts } from './agent.ts';
import type { ChatParts } from './chat.ts';
import { wireMemoryActions } from './memory.ts';

export interface ActionParts extends ChatParts, MindParts {
  readonly sandbox: Sandbox;
  readonly workspaces: Workspaces;
  readonly reminders: Reminders;
}

/** Everything that a person can make the bot do, in the order of the help. */
export function wireActions(parts: ActionParts): Action[] {
  const { settings, rules, roleOf } = parts;
  const abilities: Action[] = [
    createWorkspaceAction({ ...parts, packages: createPackages(parts), siteLink: (id) => siteLink(settings, id) }),
    createRemindAction(parts),
    ...createBasicActions(parts),
    createViewPhotoAction(parts.attachments, parts.photos),
    ...wireMemoryActions(parts),
    createStopAction(parts.active),
    createUsageAction(parts.budgets, settings),
    createInstructionsAction(rules, roleOf),
    ...createGroupRuleActions(rules, roleOf),
    ...createApprovalActions(parts.admission, rules),
    ...createBlockActions(parts),
    createIgnoredAction(parts.ignored, settings),
  ];
  return [...abilities, createHelpAction(abilities, { roleOf, botName: () => parts.persona().name })];
}
