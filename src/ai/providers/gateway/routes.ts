import type { Settings } from '../../../base/config/settings.ts';
import type { Adjustment, Failure } from './failure.ts';

export type ProtocolName = 'chat' | 'responses' | 'anthropic';

/** What a failure says something about. `pair` is one model with one key, which is how quotas are counted. */
export type Scope = 'gateway' | 'key' | 'model' | 'pair';

/** One way to get an answer. A key exists only together with its gateway's address. */
export interface Route {
  readonly url: string;
  readonly key: string | undefined;
  readonly model: string;
  readonly protocol: ProtocolName | 'auto';
  /** Which settings it came from. */
  readonly prefix: 'AI' | 'AI_FALLBACK';
  /** From 1. */
  readonly keyNumber: number;
  readonly ids: Readonly<Record<Scope, string>>;
}

/** The best first: each model with each key, then the same for the fallback gateway. */
export function listRoutes(settings: Settings): Route[] {
  return (['AI', 'AI_FALLBACK'] as const).flatMap((prefix) => {
    const url = settings[`${prefix}_BASE_URL`];
    if (!url) return [];
    const keys = settings[`${prefix}_API_KEY`];
    const models = settings[`${prefix}_MODEL`] ?? settings.AI_MODEL ?? [];
    // The setting describes the service at the main address, and says nothing about another.
    const protocol = url === settings.AI_BASE_URL ? settings.AI_PROTOCOL : 'auto';
    return models.flatMap((model) =>
      (keys?.length ? keys : [undefined]).map((key, index): Route => {
        // By value, so that a key or address saved in the dashboard does not inherit the failures of the old one.
        const gateway = `${prefix} ${url}`;
        const ids = {
          gateway,
          key: `${gateway} key ${key}`,
          model: `${gateway} model ${model}`,
          pair: `${gateway} pair ${key} ${model}`,
        };
        return { url, key, model, protocol, prefix, keyNumber: index + 1, ids };
      }),
    );
  });
}

/** The operator's choice, or else what the model has asked for, or else what its address suggests. */
export function protocolOf(
  { url, protocol }: Pick<Route, 'url' | 'protocol'>,
  adjustments: ReadonlySet<Adjustment> = new Set(),
): ProtocolName {
  if (protocol !== 'auto') return protocol;
  if (adjustments.has('wants-responses')) return 'responses';
  if (adjustments.has('wants-anthropic')) return 'anthropic';
  const { hostname, pathname } = new URL(url);
  if (hostname === 'api.anthropic.com' || /\/anthropic(\/v1)?$/.test(pathname)) return 'anthropic';
  return /(^|\.)api\.openai\.com$/.test(hostname) ? 'responses' : 'chat';
}

export interface Rest {
  readonly failure: Failure;
  readonly at: number;
  /** The first failure since the last answer. */
  readonly since: number;
  /** Other routes go first until then. */
  readonly until: number;
  /** Not even a last resort until then. */
  readonly notBefore: number;
}

/** A resting route goes to the back of the queue but never leaves it, so a bot with one key is back when its provider is. */
export class Cooldowns {
  readonly #rests = new Map<string, Rest>();

  start(id: string, rest: Omit<Rest, 'since'>): void {
    this.#rests.set(id, { ...rest, since: this.#rests.get(id)?.since ?? rest.at });
  }

  end(route: Route): void {
    for (const id of Object.values(route.ids)) this.#rests.delete(id);
  }

  /** The rests that no answer has followed, even those that are over. */
  unmended(route: Route): Rest[] {
    return Object.values(route.ids).flatMap((id) => this.#rests.get(id) ?? []);
  }

  /** A rest that has yet to begin was set by a clock that was ahead, and does not count. */
  of(route: Route, now: number): Rest | undefined {
    return this.unmended(route)
      .filter(({ at, until }) => at <= now && now < until)
      .sort((a, b) => b.notBefore - a.notBefore)[0];
  }

  /** The first that is not resting, or else the one that can be asked soonest. */
  best(routes: readonly Route[], now: number): Route | undefined {
    const rank = (route: Route): number => this.of(route, now)?.notBefore ?? 0;
    return routes.toSorted((a, b) => rank(a) - rank(b))[0];
  }
}
