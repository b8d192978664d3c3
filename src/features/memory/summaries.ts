import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { AiClient } from '../../ai/client.ts';
import type { Settings } from '../../base/config/settings.ts';
import { withDeadline } from '../../base/deadline.ts';
import type { Log } from '../../base/log.ts';
import type { Database } from '../../base/store/database.ts';
import { BEFORE_ALL, type History } from '../../chat/history.ts';
import type { Actor, Chat, Message } from '../../chat/types.ts';
import { stripReasoning } from '../../chat/wording/reasoning.ts';
import { summaryPrompt } from './summary-prompt.ts';

/** How many messages must be in neither the summary nor the prompt before a call is worth its cost. */
const ENOUGH_MISSED = 15;
const MAX_MESSAGES = 200;
const MAX_INPUT_TOKENS = 6000;
const CONTEXT_SHARE = 0.7;
const MAX_LENGTH = 4000;
const PAUSE_AFTER_FAILURE_MS = 5 * 60_000;

export interface SummaryParts {
  readonly db: Database;
  readonly settings: Settings;
  readonly log: Log;
  readonly history: History;
  readonly ai: AiClient;
}

/** A rolling summary for each chat. The database drops one when a message that it drew on changes (migration 007). */
export class Summaries {
  readonly #pausedUntil = new Map<number, number>();
  readonly #closing = new AbortController();
  #writing: Promise<void> | undefined;

  constructor(private readonly parts: SummaryParts) {}

  of(chat: Chat): string | undefined {
    const sql = 'SELECT text FROM summaries WHERE chat_id = ?';
    return this.parts.db.get<{ text: string | null }>(sql, chat.id)?.text ?? undefined;
  }

  /**
   * Catches up in the background after a turn whose prompt held `shown`. One summary is written at a time, so that
   * they cannot crowd out answers; a chat that is passed over gets its chance after its next turn.
   */
  refresh(actor: Actor, shown: readonly Message[]): void {
    const { settings, log } = this.parts;
    const closing = this.#closing.signal;
    if (closing.aborted || this.#writing || Date.now() < (this.#pausedUntil.get(actor.chat.id) ?? 0)) return;
    this.#writing = withDeadline(settings.AI_TURN_SECONDS * 1000, closing, (signal) =>
      this.#write(actor, shown, signal),
    )
      .catch((error: unknown) => {
        this.#pausedUntil.set(actor.chat.id, Date.now() + PAUSE_AFTER_FAILURE_MS);
        log.debug(`No summary for chat ${actor.chat.id}: ${error}`);
      })
      .finally(() => {
        this.#writing = undefined;
      });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#writing;
  }

  async #write(actor: Actor, shown: readonly Message[], signal: AbortSignal): Promise<void> {
    const { db, settings, ai } = this.parts;
    // The reply goes out first.
    await yieldToOthers(undefined, { signal });
    const { chat } = actor;
    const messages = this.#due(chat, shown);
    const [first, last] = [messages[0], messages.at(-1)];
    if (!first || !last) return;

    // Claimed before the call, so that an erasure meanwhile removes the row and the answer has nowhere to go.
    db.run(
      `INSERT INTO summaries (chat_id, first_id, last_id, read_id) VALUES (?, ?, ${BEFORE_ALL}, ?)
       ON CONFLICT DO UPDATE SET first_id = min(first_id, excluded.first_id), read_id = excluded.read_id`,
      chat.id,
      first.id,
      last.id,
    );
    const previous = this.of(chat);
    const tokens = Math.min(MAX_INPUT_TOKENS, settings.AI_CONTEXT_TOKENS * CONTEXT_SHARE);
    const answer = await ai.ask({
      actor,
      signal,
      prompt: (voice, share) => summaryPrompt(previous, messages, voice, tokens * share),
    });
    const text = stripReasoning(answer).trim();
    // Not cut to size, which could leave half of a phone number for the filter to miss.
    if (!text || text.length > MAX_LENGTH) throw new Error(`The answer had ${text.length} characters`);
    db.run(
      'UPDATE summaries SET text = ?, last_id = read_id WHERE chat_id = ? AND read_id = ?',
      text,
      chat.id,
      last.id,
    );
  }

  /** What was missed, and the older half of what was shown, which is the next to fall out. */
  #due(chat: Chat, shown: readonly Message[]): Message[] {
    const { db, history } = this.parts;
    const [oldest, middle] = [shown[0], shown[Math.floor(shown.length / 2)]];
    if (!oldest || !middle) return [];
    const covered =
      db.get<{ id: number }>('SELECT last_id AS id FROM summaries WHERE chat_id = ?', chat.id)?.id ?? BEFORE_ALL;
    const missed = history.between(chat, covered, oldest.id, ENOUGH_MISSED);
    return missed.length < ENOUGH_MISSED ? [] : history.between(chat, covered, middle.id, MAX_MESSAGES);
  }
}
