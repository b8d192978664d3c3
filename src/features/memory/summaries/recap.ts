import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { TOOL_TOKENS } from '../../../ai/agent.ts';
import { roomForRecap } from '../../../ai/prompt.ts';
import { withDeadline } from '../../../base/deadline.ts';
import { BEFORE_ALL } from '../../../chat/history.ts';
import type { Actor, Chat, Message } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { NOTE_WORDS, newestWithin, notesLine, PIECE_MESSAGES, type Pieces, tokensOf, type Unread } from './pieces.ts';
import type { Piece } from './store.ts';

/** How many messages must be in neither a piece nor the prompt before a call is worth its cost. */
const ENOUGH_MISSED = 15;
/** About what one call can read. */
const MOST_PIECES = 50;
const PERSONA_TOKENS = 1000;
const PAUSE_AFTER_FAILURE_MS = 5 * 60_000;

/** Older pieces rolled into one. It is not stored: it holds while all its sources do, and is made from them again. */
interface Overview extends Piece {
  readonly sources: readonly number[];
}

/** What each prompt is told of the chat before its recent messages: an overview, then the newest pieces. */
export class Recap {
  readonly #overviews = new Map<number, Overview>();
  readonly #pausedUntil = new Map<number, number>();
  readonly #closing = new AbortController();
  #writing: Promise<void> | undefined;

  constructor(
    private readonly core: Pick<Core, 'settings' | 'log'>,
    private readonly pieces: Pieces,
  ) {}

  of(chat: Chat): Piece[] {
    const { store } = this.pieces;
    const newest = store.newest(chat, MOST_PIECES);
    const overview = this.#overviews.get(chat.id);
    if (overview && store.hasAll(overview.sources))
      return [overview, ...newest.filter(({ lastId }) => lastId > overview.lastId)];
    this.#overviews.delete(chat.id);
    return newest;
  }

  /**
   * Writes one piece in the background after a turn whose prompt held `shown`. A chat that is passed over, because
   * another's is being written, gets its chance after its next turn.
   */
  refresh(actor: Actor, shown: readonly Message[]): void {
    const { settings, log } = this.core;
    const closing = this.#closing.signal;
    if (closing.aborted || this.#writing || performance.now() < (this.#pausedUntil.get(actor.chat.id) ?? 0)) return;
    this.#writing = withDeadline(settings.AI_TURN_SECONDS * 1000, closing, async (signal) => {
      // The reply goes out first.
      await yieldToOthers(undefined, { signal });
      await this.pieces.inTurn(actor.chat, signal, async () => {
        const due = this.#due(actor.chat, shown);
        if (due) await this.pieces.write(actor, due, signal);
        if (due) await this.#roll(actor, signal);
      });
    })
      .catch((error: unknown) => {
        this.#pausedUntil.set(actor.chat.id, performance.now() + PAUSE_AFTER_FAILURE_MS);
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

  /** Once the recap outgrows a prompt, all but its newest pieces become the overview. */
  async #roll(actor: Actor, signal: AbortSignal): Promise<void> {
    const room = roomForRecap(this.core.settings.AI_CONTEXT_TOKENS - TOOL_TOKENS - PERSONA_TOKENS);
    const recap = this.of(actor.chat);
    const lines = recap.map(notesLine);
    if (tokensOf(lines) <= room) return;
    const older = lines.slice(0, -newestWithin(lines, room / 3).length);
    if (older.length < 2) return;
    const read = newestWithin(older, this.pieces.inputTokens);
    const sources = [
      ...(this.#overviews.get(actor.chat.id)?.sources ?? []),
      ...recap.slice(0, older.length).flatMap(({ id }) => id || []),
    ];
    const words = Math.max(NOTE_WORDS.least, Math.round(room / 6));
    const notes = await this.pieces.condense(actor, read, words, signal);
    this.#overviews.set(actor.chat.id, { ...notes, id: 0, sources });
  }

  /** What was missed, and the older half of what was shown, which is the next to fall out. */
  #due(chat: Chat, shown: readonly Message[]): Unread | undefined {
    const { store } = this.pieces;
    const [oldest, middle] = [shown[0], shown[Math.floor(shown.length / 2)]];
    if (!oldest || !middle) return undefined;
    const ids = store.idsIn(chat, { firstId: BEFORE_ALL, lastId: middle.id - 1 }, PIECE_MESSAGES);
    const stored = store.touching(chat, { firstId: ids[0] ?? middle.id, lastId: middle.id - 1 });
    const isMissed = (id: number): boolean =>
      id < oldest.id && !stored.some(({ firstId, lastId }) => id >= firstId && id <= lastId);
    if (ids.filter(isMissed).length < ENOUGH_MISSED) return undefined;
    return this.pieces
      .divide(chat, ids, stored)
      .filter((part) => 'ids' in part)
      .findLast((run) => run.ids.some(isMissed));
  }
}
