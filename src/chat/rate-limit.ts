import type { Settings } from '../config/settings.ts';
import { Refusal } from '../errors.ts';
import { budgetPhrases } from '../i18n/budgets.ts';
import type { Respond } from './turns.ts';

const MINUTE_MS = 60_000;

/** Lets each person, owners aside, make `USER_REQUESTS_PER_MINUTE` × `factor` requests in any minute. */
export class RateLimit {
  /** Each person's recent times. The map is in order of their last request. */
  readonly #times = new Map<number, number[]>();

  constructor(
    private readonly settings: Settings,
    private readonly factor: number,
  ) {}

  around(respond: Respond): Respond {
    return async (turn) => {
      if (!turn.actor.isOwner) this.#take(turn.actor.person.id, Date.now());
      return respond(turn);
    };
  }

  #take(personId: number, now: number): void {
    const limit = this.settings.USER_REQUESTS_PER_MINUTE * this.factor;
    if (limit === 0) return;
    for (const [id, times] of this.#times) {
      if ((times.at(-1) ?? 0) > now - MINUTE_MS) break;
      this.#times.delete(id);
    }
    const recent = this.#times.get(personId)?.filter((time) => time > now - MINUTE_MS) ?? [];
    const [oldest = now] = recent;
    if (recent.length >= limit) throw new Refusal(budgetPhrases.tooFast(Math.ceil((oldest + MINUTE_MS - now) / 1000)));
    this.#times.delete(personId);
    this.#times.set(personId, [...recent, now]);
  }
}
