import type { Settings } from '../../base/config/settings.ts';

const CHAT_BURST = 4;
const OVERALL_BURST = 10;
/** Unasked messages leave this much of the overall burst, so that an answer need not wait behind them at all. */
const KEPT_FOR_ANSWERS = 3;
/** After so many answers have gone ahead of it, an unasked message has its turn. */
const MOST_AHEAD = 3;

/** `answer`: someone is waiting for it. `unasked`: a reminder, a welcome or a notice. `mark`: the ⏳, its removal, or a progress message. */
export type Priority = 'answer' | 'unasked' | 'mark';

interface Waiter {
  readonly chatId: number;
  readonly priority: Priority;
  isWanted(): boolean;
  go(): void;
}

/** Lets a short burst of messages through at once, spaces out what follows, and chooses who goes next. */
export class Pacer {
  readonly #waiting = new Set<Waiter>();
  readonly #chats = new Map<number, Allowance>();
  readonly #overall: Allowance;
  #answersAhead = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly settings: Settings) {
    this.#overall = new Allowance(() => (settings.WA_SENDS_PER_MINUTE ? 60_000 / settings.WA_SENDS_PER_MINUTE : 0));
  }

  /**
   * Resolves when the chat may send one message. One that is no longer wanted by then costs nothing.
   * A chat waits with one message of each priority at a time, so a busy one cannot starve the rest.
   */
  wait(chatId: number, priority: Priority, isWanted: () => boolean): Promise<void> {
    return new Promise((go) => {
      this.#waiting.add({ chatId, priority, isWanted, go });
      this.#release();
    });
  }

  #release(): void {
    clearTimeout(this.#timer);
    const now = performance.now();
    for (let next = this.#choose(now); next; next = this.#choose(now)) {
      this.#waiting.delete(next);
      if (next.isWanted()) this.#charge(next, now);
      next.go();
    }
    for (const [id, allowance] of this.#chats) if (allowance.isRested(now)) this.#chats.delete(id);
    if (this.#waiting.size === 0) return;
    const soonest = Math.min(...[...this.#waiting].map((waiter) => this.#readyAt(waiter)));
    this.#timer = setTimeout(() => this.#release(), Math.ceil(soonest - now)).unref();
  }

  get #isUnaskedOwed(): boolean {
    return this.#answersAhead >= MOST_AHEAD;
  }

  #choose(now: number): Waiter | undefined {
    const ready = [...this.#waiting].filter((waiter) => this.#readyAt(waiter) <= now);
    const first = (priority: Priority): Waiter | undefined => ready.find((waiter) => waiter.priority === priority);
    return (this.#isUnaskedOwed ? first('unasked') : undefined) ?? first('answer') ?? first('unasked') ?? first('mark');
  }

  #readyAt({ chatId, priority }: Waiter): number {
    const chat = this.#chats.get(chatId);
    if (priority === 'mark') return Math.max(chat?.spareAt() ?? 0, this.#overall.spareAt());
    const kept = priority === 'unasked' && !this.#isUnaskedOwed ? KEPT_FOR_ANSWERS : 0;
    return Math.max(chat?.readyAt(CHAT_BURST) ?? 0, this.#overall.readyAt(OVERALL_BURST - kept));
  }

  #charge({ chatId, priority }: Waiter, now: number): void {
    const chat = this.#chats.get(chatId) ?? new Allowance(() => this.settings.WA_CHAT_GAP_MS);
    this.#chats.set(chatId, chat);
    for (const allowance of [chat, this.#overall]) {
      if (priority === 'mark') allowance.takeSpare(now);
      else allowance.take(now);
    }
    if (priority === 'mark') return;
    const wentAhead = priority === 'answer' && [...this.#waiting].some((other) => other.priority === 'unasked');
    this.#answersAhead = wentAhead ? this.#answersAhead + 1 : 0;
  }
}

/** One send for each gap. Time that passes with the whole burst at hand is of use to no message, and so is spare. */
class Allowance {
  /** When it would have been done, had it kept the gap all along. */
  #clearAt = Number.NEGATIVE_INFINITY;
  #spareMs = 0;

  constructor(private readonly gapMs: () => number) {}

  readyAt(burst: number): number {
    return this.#clearAt - (burst - 1) * this.gapMs();
  }

  spareAt(): number {
    const missing = this.gapMs() - this.#spareMs;
    return missing > 0 ? this.#clearAt + missing : 0;
  }

  isRested(now: number): boolean {
    return this.#clearAt + this.gapMs() <= now;
  }

  take(now: number): void {
    this.#spareMs += Math.max(0, now - this.#clearAt);
    this.#clearAt = Math.max(this.#clearAt, now) + this.gapMs();
  }

  takeSpare(now: number): void {
    this.#spareMs = 0;
    this.#clearAt = Math.max(this.#clearAt, now);
  }
}
