import type { Action } from '../chat/actions/action.ts';
import type { ChatParts } from '../chat/parts.ts';
import { createForgetAction, createResetAction } from '../features/memory/actions/forget.ts';
import { createMemoryAction } from '../features/memory/actions/memory.ts';
import { createSearchHistoryAction } from '../features/memory/actions/search-history.ts';
import { Forgetting } from '../features/memory/forgetting.ts';
import { HistorySearch } from '../features/memory/search.ts';
import { Memories } from '../features/memory/store.ts';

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
