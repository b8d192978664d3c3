import type { Action } from '../actions/action.ts';
import { createForgetAction, createResetAction } from '../actions/memory/forget.ts';
import { createMemoryAction } from '../actions/memory/memory.ts';
import { createSearchHistoryAction } from '../actions/memory/search-history.ts';
import type { ChatParts } from '../chat/parts.ts';
import { Forgetting } from '../memory/forgetting.ts';
import { Memories } from '../memory/memories.ts';
import { HistorySearch } from '../memory/search.ts';

export function wireMemoryActions(chat: ChatParts): Action[] {
  const memories = new Memories(chat.db);
  const parts = {
    ...chat,
    memories,
    forgetting: new Forgetting({ ...chat, memories }),
    search: new HistorySearch(chat.db, chat.history),
  };
  return [
    createSearchHistoryAction(parts),
    createMemoryAction(memories),
    createForgetAction(parts),
    createResetAction(parts),
  ];
}
