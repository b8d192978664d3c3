import { setTimeout as sleep } from 'node:timers/promises';
import { maskSecrets } from '../../../config/secrets.ts';
import type { Settings } from '../../../config/settings.ts';
import { OperatorError } from '../../../errors.ts';
import { describeFailure } from '../../../i18n/gateway.ts';
import { joinPhrases } from '../../../i18n/phrase.ts';
import type { Log } from '../../../log.ts';
import { clip } from '../../../text.ts';
import { LastingFailure } from '../../alerts.ts';
import type { Task } from '../../backend.ts';
import { failureOf } from './client.ts';
import { classify, type Failure, type Misfit, type Quirk } from './failure.ts';
import { type Conversation, type Fit, fitRequest } from './fit.ts';
import type { Outcome } from './protocols/protocol.ts';
import { PROTOCOLS } from './protocols/table.ts';
import { isFault, reactionTo } from './reactions.ts';
import type { Reply } from './reply.ts';
import { Cooldowns, listRoutes, type Route } from './routes.ts';
import { replyTokens } from './transcript.ts';

const SMALLEST_SHARE = 1 / 8;
const LONGEST_PAUSE_MS = 65_000;
const LONGEST_DETAIL = 300;
const QUIRKS: readonly Quirk[] = ['max-completion-tokens', 'thought-signature', 'reasoning-content'];

export interface Call extends Conversation, Pick<Task, 'meter' | 'signal'> {
  /** By model, for this turn only: the next one may be shorter, or have a better photo. */
  readonly fits: Map<string, Fit>;
  /** No wait may end after this. */
  readonly waitUntil: number;
}

/** Gets one reply from whichever route can give it, and remembers how each has been doing. */
export class Failover {
  readonly #cooldowns = new Cooldowns();
  readonly #quirks = new Map<string, readonly Misfit[]>();

  constructor(
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async complete(call: Call): Promise<Reply & { readonly origin: string }> {
    let routes = listRoutes(this.settings);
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
      const outcome = await this.#askUntilItFits(call, route);
      if (!('kind' in outcome)) {
        this.#cooldowns.end(route);
        return { ...outcome, origin: route.ids.model };
      }
      failures.set(route, outcome);
      this.#rest(route, outcome);
      const { scope, tries: most } = reactionTo(outcome);
      const id = route.ids[scope];
      const counter = `${outcome.kind} ${id}`;
      const made = (tries.get(counter) ?? 0) + 1;
      tries.set(counter, made);
      if (made >= most) routes = routes.filter(({ ids }) => ids[scope] !== id);
    }
  }

  async #askUntilItFits(call: Call, route: Route): Promise<Reply | Failure> {
    const { model } = route.ids;
    const fit = call.fits.get(model) ?? { share: 1, misfits: new Set(this.#quirks.get(model)) };
    call.fits.set(model, fit);
    for (;;) {
      const outcome = await this.#ask(call, route, fit);
      if (!('kind' in outcome)) {
        // Only now, so that an error which merely resembles a quirk teaches nothing.
        this.#quirks.set(
          model,
          QUIRKS.filter((quirk) => fit.misfits.has(quirk)),
        );
        return outcome;
      }
      const { kind } = outcome;
      if (kind === 'too-long' && fit.share > SMALLEST_SHARE) fit.share /= 2;
      else if (kind !== 'too-long' && !isFault(kind) && !fit.misfits.has(kind)) fit.misfits.add(kind);
      // Otherwise one member's message would fail every turn of the chat until it had scrolled out.
      else if (kind === 'rejected' && !fit.alone && hasHistory(call)) fit.alone = true;
      else return outcome.status === 402 ? { ...outcome, kind: 'no-credit' } : outcome;
    }
  }

  async #ask(call: Call, route: Route, fit: Fit): Promise<Reply | Failure> {
    call.meter.check();
    const { request, tokens, hasImages } = fitRequest(call, fit, this.settings);
    const ask = await PROTOCOLS.chat?.();
    if (!ask) return { kind: 'no-model' };
    const patience = { silenceSeconds: this.settings.AI_REQUEST_SECONDS, signal: call.signal };
    const outcome = await ask(request, route, patience).catch(
      (error: unknown): Outcome => ({ failure: failureOf(error) }),
    );
    // A provider bills a call that we stop waiting for, and an empty reply too.
    const { usage } = outcome;
    if (usage) call.meter.record(usage.input + usage.output, usage);
    else if ('reply' in outcome) {
      const output = replyTokens(outcome.reply);
      call.meter.record(tokens + output, { input: tokens, output });
    } else if (call.signal.aborted || ('failure' in outcome && outcome.failure.kind === 'timeout'))
      call.meter.record(tokens, { input: tokens, output: 0 });
    call.signal.throwIfAborted();
    if ('reply' in outcome) return outcome.reply;
    return 'failure' in outcome ? outcome.failure : classify(outcome.answer, hasImages);
  }

  #rest(route: Route, failure: Failure): void {
    const { scope, restMs, pauseMs } = reactionTo(failure);
    if (restMs === 0) return;
    const now = Date.now();
    if (!this.#cooldowns.of(route, now)) this.log.warn(describeFailure(route, failure), this.#detail(failure));
    const pause = pauseMs ? Math.min(failure.waitMs ?? pauseMs, LONGEST_PAUSE_MS) : 0;
    this.#cooldowns.start(route.ids[scope], { failure, until: now + Math.max(restMs, pause), notBefore: now + pause });
  }

  #giveUp(failures: ReadonlyMap<Route, Failure>): OperatorError {
    const all = [...failures.values()];
    const phrase = joinPhrases([...failures].map(([route, failure]) => describeFailure(route, failure)));
    const options = { cause: this.#detail(all.at(-1)) };
    return all.every((failure) => reactionTo(failure).isLasting)
      ? new LastingFailure(phrase, options)
      : new OperatorError(phrase, options);
  }

  /** Masked before it is cut, since half a key would not be recognised. */
  #detail(failure: Failure | undefined): string | undefined {
    if (!failure?.detail) return undefined;
    return clip(maskSecrets(failure.detail, this.settings).replace(/\p{Cc}+/gu, ' '), LONGEST_DETAIL);
  }
}

function hasHistory({ prompt }: Call): boolean {
  const length = (alone: boolean): number => prompt(1, alone).messages.reduce((sum, { text }) => sum + text.length, 0);
  return length(false) > length(true);
}
