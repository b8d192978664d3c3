import type { Action } from '../actions/action.ts';
import { createBasicActions } from '../actions/basics.ts';
import { createHelpAction } from '../actions/help.ts';
import { createInstructionsAction } from '../actions/instructions.ts';
import { createApprovalActions } from '../actions/moderation/approve.ts';
import { createBlockActions } from '../actions/moderation/block.ts';
import { createGroupRuleActions } from '../actions/moderation/group.ts';
import { createIgnoredAction } from '../actions/moderation/ignored.ts';
import type { ActionParts } from '../actions/parts.ts';
import { createRemindAction } from '../actions/remind.ts';
import { createStopAction } from '../actions/stop.ts';
import { createUsageAction } from '../actions/usage.ts';
import { createViewPhotoAction } from '../actions/view-photo.ts';
import { createWorkspaceAction } from '../actions/workspace/action.ts';
import { createPackages } from '../packages/packages.ts';
import { siteLink } from '../web/site-link.ts';
import { wireDocumentActions } from './documents.ts';
import { wireGroupActions } from './group.ts';
import { wireMemoryActions } from './memory.ts';
import { wirePictureActions } from './pictures.ts';
import { wireSpeechActions } from './speech.ts';
import { wireWebActions } from './web.ts';

/** Everything that a person can make the bot do, in the order of the help. */
export function wireActions(parts: ActionParts): Action[] {
  const { settings, rules, roleOf } = parts;
  const abilities: Action[] = [
    createWorkspaceAction({ ...parts, packages: createPackages(parts), siteLink: (id) => siteLink(settings, id) }),
    createRemindAction(parts),
    ...wirePictureActions(parts),
    ...wireDocumentActions(parts),
    ...wireWebActions(parts),
    ...wireSpeechActions(parts),
    ...wireGroupActions(parts),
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
