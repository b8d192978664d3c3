import type { Failure, Fault } from './failure.ts';
import type { Scope } from './routes.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;

export interface Reaction {
  readonly scope: Scope;
  /** Attempts for one reply. */
  readonly tries: number;
  /** How long other routes go first. None where one member's message could be the cause. */
  readonly restMs: number;
  /** Before the second attempt, and twice as long before each further one, unless the provider names a time. */
  readonly pauseMs?: number;
  /** It will not pass soon without the operator. */
  readonly isLasting?: true;
}

const REACTIONS: Readonly<Record<Fault, Reaction>> = {
  'rate-limit': { scope: 'pair', tries: 3, restMs: 5 * SECOND, pauseMs: 5 * SECOND },
  'daily-quota': { scope: 'pair', tries: 1, restMs: 60 * MINUTE, isLasting: true },
  'no-credit': { scope: 'pair', tries: 1, restMs: 15 * MINUTE, isLasting: true },
  'bad-key': { scope: 'key', tries: 1, restMs: 15 * MINUTE, isLasting: true },
  'no-model': { scope: 'pair', tries: 1, restMs: 15 * MINUTE, isLasting: true },
  'bad-address': { scope: 'model', tries: 1, restMs: 15 * MINUTE, isLasting: true },
  'no-tools': { scope: 'model', tries: 1, restMs: 15 * MINUTE, isLasting: true },
  outage: { scope: 'model', tries: 4, restMs: 30 * SECOND, pauseMs: SECOND },
  unreachable: { scope: 'gateway', tries: 4, restMs: 30 * SECOND, pauseMs: SECOND },
  timeout: { scope: 'model', tries: 1, restMs: 2 * MINUTE },
  'bad-reply': { scope: 'model', tries: 2, restMs: 0 },
  'no-room': { scope: 'model', tries: 1, restMs: 0 },
  filtered: { scope: 'model', tries: 1, restMs: 0 },
  rejected: { scope: 'model', tries: 1, restMs: 0 },
};

export function isFault(kind: Failure['kind']): kind is Fault {
  return kind in REACTIONS;
}

/** A complaint that changing the request did not mend is a rejection like any other. */
export function reactionTo({ kind }: Failure): Reaction {
  return REACTIONS[isFault(kind) ? kind : 'rejected'];
}
