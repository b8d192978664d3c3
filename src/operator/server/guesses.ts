import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../base/config/settings.ts';
import { isToken } from '../../base/config/token.ts';
import { Lanes } from '../../base/lanes.ts';

const FREE_GUESSES = 5;
const FORGIVEN_AFTER_MS = 10 * 60_000;
const PAUSE_MS = 1000;
const MAX_WAITING = 10;
const MAX_ADDRESSES = 10_000;

/** `slowed`: wrong or not looked at, from an address that has guessed too often. */
export type Verdict = 'right' | 'wrong' | 'slowed';

/**
 * Checks offered tokens. After five wrong ones an address gets one try a second. It is slowed and never barred,
 * because behind a proxy or a campus network the operator has the guesser's address.
 */
export class Guesses {
  readonly #wrong = new Map<string, { readonly count: number; readonly at: number }>();
  readonly #lanes = new Lanes();

  constructor(private readonly settings: Settings) {}

  async judge(address: string, offered: string): Promise<Verdict> {
    if (this.#count(address) < FREE_GUESSES) return this.#compare(address, offered) ? 'right' : 'wrong';
    if (this.#lanes.length(address) >= MAX_WAITING) return 'slowed';
    return this.#lanes.add(address, async () => {
      // Before the comparison, or a guesser would take a late answer for a no and hang up.
      await sleep(PAUSE_MS);
      return this.#compare(address, offered) ? 'right' : 'slowed';
    });
  }

  #count(address: string): number {
    const wrong = this.#wrong.get(address);
    return wrong && Math.abs(Date.now() - wrong.at) < FORGIVEN_AFTER_MS ? wrong.count : 0;
  }

  #compare(address: string, offered: string): boolean {
    const token = this.settings.CONFIG_TOKEN;
    if (token && isToken(offered, token)) return true;
    const count = this.#count(address) + 1;
    this.#wrong.delete(address);
    this.#wrong.set(address, { count, at: Date.now() });
    const [oldest = ''] = this.#wrong.keys();
    if (this.#wrong.size > MAX_ADDRESSES) this.#wrong.delete(oldest);
    return false;
  }
}
