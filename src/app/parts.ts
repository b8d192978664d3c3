import type { Alerts } from '../ai/alerts.ts';
import type { AiClient } from '../ai/client.ts';
import type { Persona } from '../ai/persona/persona.ts';
import type { KnownNumbers } from '../ai/privacy/known-numbers.ts';
import type { TokenBudgets } from '../ai/token-budgets.ts';
import type { Network } from '../base/net/network.ts';
import type { ChatParts } from '../chat/parts.ts';
import type { Photos } from '../features/media/photos.ts';
import type { Services } from '../features/media/services/services.ts';
import type { Transcriber } from '../features/media/voice/transcriber.ts';
import type { Reminders } from '../features/reminders/store.ts';
import type { Workspaces } from '../features/workspaces/workspaces.ts';
import type { Converter } from '../sandbox/converter.ts';
import type { Sandbox } from '../sandbox/types.ts';

export interface AiParts {
  readonly alerts: Alerts;
  readonly tokenBudgets: TokenBudgets;
  readonly photos: Photos;
  readonly numbers: KnownNumbers;
  readonly ai: AiClient;
  readonly services: Services;
  readonly transcriber: Transcriber;
  persona(): Persona;
}

/** All that an ability can be given. */
export interface ActionParts extends ChatParts, AiParts {
  readonly network: Network;
  readonly sandbox: Sandbox;
  readonly converter: Converter;
  readonly workspaces: Workspaces;
  readonly reminders: Reminders;
}
