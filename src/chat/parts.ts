import type { Admission } from './admission.ts';
import type { Claims } from './claims.ts';
import type { Eraser } from './eraser.ts';
import type { Outbox } from './outbox/outbox.ts';
import type { Stores } from './stores.ts';
import type { Turns } from './turns.ts';

/** The stores, and what is built on them. */
export interface ChatParts extends Stores {
  readonly eraser: Eraser;
  readonly outbox: Outbox;
  readonly turns: Turns;
  readonly admission: Admission;
  readonly claims: Claims;
}
