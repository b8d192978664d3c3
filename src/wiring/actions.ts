import type { Action } from '../actions/action.ts';
import { createBasicActions } from '../actions/basics.ts';
import { createDrawAction } from '../actions/draw.ts';
import { createHelpAction } from '../actions/help.ts';
import { createInstructionsAction } from '../actions/instructions.ts';
import { createApprovalActions } from '../actions/moderation/approve.ts';
import { createBlockActions } from '../actions/moderation/block.ts';
import { createGroupRuleActions } from '../actions/moderation/group.ts';
import { createIgnoredAction } from '../actions/moderation/ignored.ts';
import type { ActionParts } from '../actions/parts.ts';
import { createReadDocumentAction } from '../actions/read-document.ts';
import { createRemindAction } from '../actions/remind.ts';
import { createSpeakAction } from '../actions/speak.ts';
import { createStickerAction } from '../actions/sticker.ts';
import { createStopAction } from '../actions/stop.ts';
import { createTranscribeAction } from '../actions/transcribe.ts';
import { createUsageAction } from '../actions/usage.ts';
import { createViewPhotoAction } from '../actions/view-photo.ts';
import { createWorkspaceAction } from '../actions/workspace/action.ts';
import { Documents } from '../documents/documents.ts';
import { createPackages } from '../packages/packages.ts';
import { siteLink } from '../web/site-link.ts';
import { wireGroupActions } from './group.ts';
import { wireMemoryActions } from './memory.ts';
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
    createUsageAction(parts.budgets, settings),
    createInstructionsAction(rules, roleOf),
    ...createGroupRuleActions(rules, roleOf),
    ...createApprovalActions(parts.admission, rules),
    ...createBlockActions(parts),
    createIgnoredAction(parts.ignored, settings),
  ];
  return [...abilities, createHelpAction(abilities, { roleOf, botName: () => parts.persona().name })];
}
