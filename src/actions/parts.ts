import type { Alerts } from '../agent/alerts.ts';
import type { Budgets } from '../agent/budgets.ts';
import type { Mind } from '../agent/mind.ts';
import type { Photos } from '../agent/photos.ts';
import type { KnownNumbers } from '../agent/privacy/known-numbers.ts';
import type { Network } from '../browsing/network.ts';
import type { ChatParts } from '../chat/parts.ts';
import type { Persona } from '../config/persona.ts';
import type { Reminders } from '../reminders/records.ts';
import type { Sandbox } from '../sandbox/types.ts';
import type { Workbench } from '../sandbox/workbench.ts';
import type { Services } from '../services/services.ts';
import type { Listener } from '../voice/listener.ts';
import type { Workspaces } from '../workspace/workspaces.ts';

export interface AiParts {
  readonly alerts: Alerts;
  readonly budgets: Budgets;
  readonly photos: Photos;
  readonly numbers: KnownNumbers;
  readonly mind: Mind;
  readonly services: Services;
  readonly listener: Listener;
  persona(): Persona;
}

/** All that an ability can be given. */
export interface ActionParts extends ChatParts, AiParts {
  readonly network: Network;
  readonly sandbox: Sandbox;
  readonly workbench: Workbench;
  readonly workspaces: Workspaces;
  readonly reminders: Reminders;
}
