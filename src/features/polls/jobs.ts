import type { ChannelName } from '../../chat/channel.ts';
import type { Core } from '../feature.ts';
import { pollPhrases } from './phrases.ts';
import type { Results } from './results.ts';
import type { Polls, StoredPoll } from './store.ts';

const TICK_MS = 1_000;
const RETRY_MS = 60_000;
/** Votes that were cast in time may be in the backlog, which has ended once nothing has come for this long. */
const QUIET_MS = 5_000;
const LONGEST_BACKLOG_MS = 120_000;

/** Posts the result of each poll once, when it closes or as soon afterwards as the bot is back. */
export class Closings {
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  /** Those under way, and those that rest after a failure. */
  readonly #busy = new Set<number>();
  readonly #links = new Map<ChannelName, { readonly since: number; caughtUp: boolean }>();
  #heardAt = 0;
  #stopped = false;

  constructor(
    private readonly core: Core,
    private readonly polls: Polls,
    private readonly results: Results,
  ) {}

  /** Something has arrived, so more may be on its way. */
  heard(): void {
    this.#heardAt = Date.now();
  }

  stop(): void {
    this.#stopped = true;
    clearInterval(this.#timer);
  }

  #tick(): void {
    const { chats, log } = this.core;
    const now = Date.now();
    this.#watchLinks(now);
    for (const poll of this.polls.closingBy(now)) {
      const { messageId, chatId } = poll;
      if (this.#busy.has(messageId) || !this.#links.get(chats.get(chatId).channel)?.caughtUp) continue;
      this.#busy.add(messageId);
      this.#announce(poll).then(
        () => this.#busy.delete(messageId),
        (error: unknown) => {
          if (!this.#stopped) log.error(pollPhrases.closingFailed, error);
          setTimeout(() => this.#busy.delete(messageId), RETRY_MS).unref();
        },
      );
    }
  }

  #watchLinks(now: number): void {
    for (const [name, { isOnline, isOperatorsOwn = false }] of this.core.channels) {
      const link = this.#links.get(name) ?? { since: now, caughtUp: isOperatorsOwn };
      link.caughtUp ||=
        now >= Math.min(Math.max(link.since, this.#heardAt) + QUIET_MS, link.since + LONGEST_BACKLOG_MS);
      if (isOnline) this.#links.set(name, link);
      else this.#links.delete(name);
    }
  }

  async #announce(poll: StoredPoll): Promise<void> {
    const { db, chats, rules, outbox } = this.core;
    const chat = chats.get(poll.chatId);
    const electorate = await this.results.electorateOf(chat);
    if (this.#stopped) return;
    db.transaction(() => {
      const { muted, admitted, approval } = rules.of(chat);
      if (!this.polls.markAnnounced(poll) || muted || admitted === 0 || approval === 'refused') return;
      outbox.addText(chat, { text: this.results.describe(poll, electorate)[rules.languageOf(chat)], byModel: false });
    });
    void outbox.flush(chat.id);
  }
}
