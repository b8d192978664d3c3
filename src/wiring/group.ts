import type { Action } from '../actions/action.ts';
import { createEveryoneAction } from '../actions/group/everyone.ts';
import { createPollAction } from '../actions/group/poll.ts';
import { createReactAction } from '../actions/group/react.ts';
import { createSetAction } from '../actions/group/set.ts';
import { createSummaryAction } from '../actions/group/summary.ts';
import type { ActionParts, AiParts } from '../actions/parts.ts';
import type { ChatParts } from '../chat/parts.ts';
import type { Chat } from '../chat/types.ts';
import { JoiningIn } from '../group/joining-in.ts';
import { Missed } from '../group/missed.ts';
import { GroupOptionStore } from '../group/options.ts';
import { Tallies } from '../group/tallies.ts';
import { Welcomes } from '../group/welcomes.ts';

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
