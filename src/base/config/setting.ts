import type { Phrase } from '../phrase.ts';
import type { Kind } from './kinds.ts';

export interface Setting<T = unknown> {
  readonly kind: Kind<T>;
  readonly about: Phrase;
  /** A valid value, for messages and docs. */
  readonly example: string;
  readonly default?: string;
  /** A default that depends on the panel's variables. It wins over `default`. */
  readonly derive?: (variables: Variables) => string | undefined;
  /** Never shown, logged or sent to a chat. */
  readonly secret?: boolean;
  /** The settings that decide where this secret goes. While the bot runs, they change only together with it. */
  readonly sentTo?: readonly string[];
  /** Read once, as the bot starts. */
  readonly needsRestart?: boolean;
}

export type Variables = Readonly<Record<string, string | undefined>>;
