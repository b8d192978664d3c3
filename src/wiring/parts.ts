import type { Network } from '../browsing/network.ts';
import type { Reminders } from '../reminders/records.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { Workbench } from '../sandbox/workbench.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import type { MindParts } from './agent.ts';
import type { ChatParts } from './chat.ts';

export interface ActionParts extends ChatParts, MindParts {
  readonly network: Network;
  readonly sandbox: Sandbox;
  readonly workbench: Workbench;
  readonly workspaces: Workspaces;
  readonly reminders: Reminders;
}
