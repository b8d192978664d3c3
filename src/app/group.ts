import type { Action } from '../chat/actions/action.ts';
import type { ChatParts } from '../chat/parts.ts';
import type { Chat } from '../chat/types.ts';
import { createEveryoneAction } from '../features/groups/actions/everyone.ts';
import { createPollAction } from '../features/groups/actions/poll.ts';
import { createReactAction } from '../features/groups/actions/react.ts';
import { createSetAction } from '../features/groups/actions/set.ts';
import { createSummaryAction } from '../features/groups/actions/summary.ts';
import { JoiningIn } from '../features/groups/joining-in.ts';
import { Missed } from '../features/groups/missed.ts';
import { GroupOptionStore } from '../features/groups/options.ts';
import { Tallies } from '../features/groups/tallies.ts';
import { Welcomes } from '../features/groups/welcomes.ts';
import type { ActionParts, AiParts } from './parts.ts';

/** What the bot does in a group without being asked. */
export interface Unasked {
  readonly welcomes: Welcomes;
  overheard(chat: Chat, messageId: number): void;
  close(): Promise<void>;
}

function groupStores({ db, rules }: ChatParts): { options: GroupOptionStore; tallies: Tallies } {
  return { options: new GroupOptionStore(db), tallies: new Tallies(db, rules) };
}

export function wireGroupActions(base: ActionParts): Action[] {
  const parts = { ...base, ...groupStores(base), missed: new Missed(base.db, base.history) };
  return [
    createSummaryAction(parts),
    createPollAction(parts.outbox),
    createEveryoneAction(parts),
    createReactAction(parts.outbox),
    createSetAction(parts),
  ];
}

export function wireUnasked(base: ChatParts & AiParts): Unasked {
  const parts = { ...base, ...groupStores(base) };
  const welcomes = new Welcomes(parts);
  const joiningIn = new JoiningIn(parts);
  return {
    welcomes,
    overheard: (chat, messageId) => joiningIn.overheard(chat, messageId),
    close() {
      welcomes.close();
      return joiningIn.close();
    },
  };
}
