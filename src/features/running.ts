import type { Hono } from 'hono';
import type { PromptHook } from '../ai/agent.ts';
import type { CleanupReport } from '../base/store/folders.ts';
import type { Action } from '../chat/actions/action.ts';
import type { Core, Feature, FeatureWith, Hooks } from './feature.ts';

/** Starts each feature once, and gathers what they add. */
export class RunningFeatures {
  readonly actions: Action[] = [];
  readonly #started = new Map<Feature, Hooks & { readonly api?: unknown }>();

  constructor(private readonly features: readonly Feature[]) {}

  start(core: Core): void {
    for (const feature of this.features) {
      const { actions = [], on = {} } = this.#hooksOf(feature, core);
      this.actions.push(...actions);
      core.events.listen(on);
    }
  }

  use<Api>(feature: FeatureWith<Api>, core: Core): Api {
    return this.#hooksOf(feature, core).api as Api;
  }

  /** In the order of the list, whichever started first, since one may rewrite the request that the next reads. */
  get promptHooks(): PromptHook[] {
    return this.features.flatMap((feature) => this.#started.get(feature)?.prompt ?? []);
  }

  get routes(): Hono[] {
    return this.#hooks.flatMap(({ routes }) => routes ?? []);
  }

  async cleanUp(now: number, dry: boolean): Promise<Partial<CleanupReport>> {
    const report: Partial<CleanupReport> = {};
    for (const hooks of this.#hooks) Object.assign(report, await hooks.cleanUp?.(now, dry));
    return report;
  }

  async close(): Promise<void> {
    await Promise.all(this.#hooks.map((hooks) => hooks.close?.()));
  }

  get #hooks(): Hooks[] {
    return [...this.#started.values()];
  }

  #hooksOf(feature: Feature, core: Core): Hooks & { readonly api?: unknown } {
    const hooks = this.#started.get(feature) ?? feature.start(core);
    this.#started.set(feature, hooks);
    return hooks;
  }
}
