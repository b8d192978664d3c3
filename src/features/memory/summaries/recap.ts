import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { withDeadline } from '../../../base/deadline.ts';
import { BEFORE_ALL } from '../../../chat/history.ts';
import type { Actor, Chat, Message } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import { PIECE_MESSAGES, type Pieces, type Unread } from './pieces.ts';
import type { Piece } from './store.ts';

/** How many messages must be in neither a piece nor the prompt before a call is worth its cost. */
const ENOUGH_MISSED = 15;
/** More than a prompt has room for. */
const MOST_PIECES = 12;
const PAUSE_AFTER_FAILURE_MS = 5 * 60_000;

/** What each prompt is told of the chat before its recent messages: the newest pieces. */
export class Recap {
  readonly #pausedUntil = new Map<number, number>();
  readonly #closing = new AbortController();
  #writing: Promise<void> | undefined;

  constructor(
    private readonly core: Pick<Core, 'settings' | 'log'>,
    private readonly pieces: Pieces,
  ) {}

  of(chat: Chat): Piece[] {
    return this.pieces.store.newest(chat, MOST_PIECES);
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
