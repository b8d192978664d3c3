import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError, Refusal } from '../../../base/errors.ts';
import type { BaseParts } from '../../../base/parts.ts';
import { joinPhrases } from '../../../base/phrase.ts';
import { LastingFailure } from '../../alerts.ts';
import { describeFailure, gatewayPhrases } from '../../phrases/gateway.ts';
import { Asker, type Call, type Completion } from './asker.ts';
import type { Failure } from './failure.ts';
import { reactionTo } from './reactions.ts';
import { Cooldowns, listRoutes, type Route } from './routes.ts';

const LONGEST_PAUSE_MS = 65_000;

/** Gets one reply from whichever route can give it, and remembers how each has been doing. */
export class Failover {
  readonly #cooldowns = new Cooldowns();
  readonly #asker: Asker;

  constructor(private readonly parts: Pick<BaseParts, 'settings' | 'log'>) {
    this.#asker = new Asker(parts.settings);
  }

  async complete(call: Call): Promise<Completion & { readonly origin: string }> {
    let routes = listRoutes(this.parts.settings);
    const tries = new Map<string, number>();
    const failures = new Map<Route, Failure>();
    for (;;) {
      const now = Date.now();
      const route = this.#cooldowns.best(routes, now);
      if (!route) throw this.#giveUp(failures);
      const rest = this.#cooldowns.of(route, now);
      if (rest && rest.notBefore > now) {
        if (rest.notBefore > call.waitUntil) {
          failures.set(route, rest.failure);
          routes = routes.filter((other) => other !== route);
          continue;
        }
        await sleep(rest.notBefore - now, undefined, { signal: call.signal });
      }
      const outcome = await this.#asker.ask(call, route);
      if (!('kind' in outcome)) {
        this.#cooldowns.end(route);
        return { ...outcome, origin: route.ids.model };
      }
      failures.set(route, outcome);
      const { scope, tries: most } = reactionTo(outcome);
      const id = route.ids[scope];
      const counter = `${outcome.kind} ${id}`;
      const made = (tries.get(counter) ?? 0) + 1;
      tries.set(counter, made);
      // After the last try the pause is short again, for the next turn.
      this.#rest(route, outcome, made < most ? 2 ** (made - 1) : 1);
      if (made >= most) routes = routes.filter(({ ids }) => ids[scope] !== id);
    }
  }

  #rest(route: Route, failure: Failure, backoff: number): void {
    const { scope, restMs, pauseMs } = reactionTo(failure);
    if (restMs === 0) return;
    const now = Date.now();
    if (!this.#cooldowns.of(route, now)) this.parts.log.warn(describeFailure(route, failure));
    const pause = pauseMs ? Math.min(failure.waitMs ?? pauseMs * backoff, LONGEST_PAUSE_MS) : 0;
    this.#cooldowns.start(route.ids[scope], { failure, until: now + Math.max(restMs, pause), notBefore: now + pause });
  }

  #giveUp(failures: ReadonlyMap<Route, Failure>): Error {
    const all = [...failures.values()];
    const phrase = joinPhrases([...failures].map(([route, failure]) => describeFailure(route, failure)));
    if (all.some(({ kind }) => kind === 'no-room')) {
      // The service works, and the member can ask for less.
      this.parts.log.warn(phrase);
      return new Refusal(gatewayPhrases.tooLongToWrite);
    }
    return all.every((failure) => reactionTo(failure).isLasting)
      ? new LastingFailure(phrase)
      : new OperatorError(phrase);
  }
}
