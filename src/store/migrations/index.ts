import { chats } from './001-chats.ts';
import { workspaces } from './002-workspaces.ts';
import { admission } from './003-admission.ts';

/** The history of `data/haikaru.db`. Append to it; never edit a released step. */
export const MIGRATIONS: readonly string[] = [chats, workspaces, admission];
