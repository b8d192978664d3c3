import type { Settings } from '../../base/config/settings.ts';

const CHAT_BURST = 4;
const OVERALL_BURST = 10;

/** Lets a short burst of messages through at once, and spaces out what follows. */
export class Pacer {
  /** When each chat would have been done, had it kept the gap all along. */
  readonly #chatsClearAt = new Map<number, number>();
  #allClearAt = 0;

  constructor(private readonly settings: Settings) {}

  /** Books a send in one chat, and gives the milliseconds that it has to wait. */
  inChat(chatId: number, now: number): number {
    for (const [id, clearAt] of this.#chatsClearAt) if (clearAt <= now) this.#chatsClearAt.delete(id);
    const gap = this.settings.WA_CHAT_GAP_MS;
    const clearAt = (this.#chatsClearAt.get(chatId) ?? now) + gap;
    this.#chatsClearAt.set(chatId, clearAt);
    return Math.max(0, clearAt - CHAT_BURST * gap - now);
  }

  /** The same across all chats. Each chat books one send at a time, so a busy one cannot starve the rest. */
  overall(now: number): number {
    const rate = this.settings.WA_SENDS_PER_MINUTE;
    const gap = rate === 0 ? 0 : 60_000 / rate;
    this.#allClearAt = Math.max(this.#allClearAt, now) + gap;
    return Math.max(0, this.#allClearAt - OVERALL_BURST * gap - now);
  }
}
