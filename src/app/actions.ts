import type { Action } from '../chat/actions/action.ts';
import { createBasicActions } from '../features/basics/actions/basics.ts';
import { createHelpAction } from '../features/basics/actions/help.ts';
import { createStopAction } from '../features/basics/actions/stop.ts';
import { createUsageAction } from '../features/basics/actions/usage.ts';
import { createReadDocumentAction } from '../features/documents/actions.ts';
import { Documents } from '../features/documents/documents.ts';
import { createInstructionsAction } from '../features/groups/actions/instructions.ts';
import { createDrawAction } from '../features/media/actions/draw.ts';
import { createSpeakAction } from '../features/media/actions/speak.ts';
import { createStickerAction } from '../features/media/actions/sticker.ts';
import { createTranscribeAction } from '../features/media/actions/transcribe.ts';
import { createViewPhotoAction } from '../features/media/actions/view-photo.ts';
import { createApprovalActions } from '../features/moderation/actions/approve.ts';
import { createBlockActions } from '../features/moderation/actions/block.ts';
import { createGroupRuleActions } from '../features/moderation/actions/group.ts';
import { createIgnoredAction } from '../features/moderation/actions/ignored.ts';
import { createRemindAction } from '../features/reminders/actions.ts';
import { siteLink } from '../features/sites/link.ts';
import { createWorkspaceAction } from '../features/workspaces/actions/action.ts';
import { createPackages } from '../features/workspaces/packages/packages.ts';
import { wireGroupActions } from './group.ts';
import { wireMemoryActions } from './memory.ts';
import type { ActionParts } from './parts.ts';
import { wireWebActions } from './web.ts';

/** Everything that a person can make the bot do, in the order of the help. */
export function wireActions(parts: ActionParts): Action[] {
  const { settings, rules, roleOf } = parts;
  const abilities: Action[] = [
    createWorkspaceAction({ ...parts, packages: createPackages(parts), siteLink: (id) => siteLink(settings, id) }),
    createRemindAction(parts),
    createStickerAction({
      ...parts,
      pack: () => ({ name: settings.STICKER_PACK, author: settings.STICKER_AUTHOR ?? '' }),
    }),
    createReadDocumentAction({ ...parts, documents: new Documents(parts) }),
    ...wireWebActions(parts),
    createTranscribeAction(parts),
    createSpeakAction(parts),
    createDrawAction(parts),
    ...wireGroupActions(parts),
    ...createBasicActions(parts),
    createViewPhotoAction(parts.attachments, parts.photos),
    ...wireMemoryActions(parts),
    createStopAction(parts.active),
    createUsageAction(parts.tokenBudgets, settings),
    createInstructionsAction(rules, roleOf),
    ...createGroupRuleActions(rules, roleOf),
    ...createApprovalActions(parts.admission, rules),
    ...createBlockActions(parts),
    createIgnoredAction(parts.ignored, settings),
  ];
  return [...abilities, createHelpAction(abilities, { roleOf, botName: () => parts.persona().name })];
}
