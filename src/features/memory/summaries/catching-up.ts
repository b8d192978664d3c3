import type { Shown } from '../../../ai/prompt.ts';
import { BEFORE_ALL } from '../../../chat/history.ts';
import type { Actor, Chat } from '../../../chat/types.ts';
import type { Core } from '../../feature.ts';
import {
  countOf,
  type Line,
  NOTE_WORDS,
  newestWithin,
  notesLine,
  type Part,
  type Pieces,
  tokensOf,
  type Unread,
} from './pieces.ts';
import type { Stretch } from './store.ts';

export const MOST_MESSAGES = 2000;
/** For one request. Asking again goes on from there. */
const MOST_CALLS = 40;
/** A stored piece is used though it reaches outside the range, by up to this share of the range. */
const OVERREACH = 0.1;
/** Messages go to the reader as they are up to this size: the newest, which more will join, and any others. */
const AS_THEY_ARE = { newest: 2000, others: 400 };
/** The task and the notes of one call. */
const CALL_TOKENS = 500;
const NOTE_TOKENS = 300;
const TOKENS_PER_WORD = 2.5;
/** Starts anew this often when messages change meanwhile. */
const TRIES = 3;

export interface CatchUp {
  readonly actor: Actor;
  readonly stretch: Stretch;
  /** Only the newest so many of the stretch. */
  readonly last?: number | undefined;
  /** The room for the lines. */
  readonly tokens: number;
  /** What answering from them takes from the budgets besides. */
  readonly answerTokens: number;
  /** What the reader has already. */
  readonly shown?: Shown | undefined;
  readonly signal: AbortSignal;
}

/** `limit`: the range has too many messages. `unfinished`: asking again gets further. `room`: the model's is too small. */
export type Shortfall = 'limit' | 'budget' | 'unfinished' | 'room';

export interface Digest {
  /** Oldest first. */
  readonly lines: readonly Line[];
  /** How many of the range's newest messages the lines and what was shown stand for. */
  readonly covered: number;
  readonly shortfall: Shortfall | undefined;
  readonly isPartlyShown: boolean;
}

/** For a model that has refused the whole for its length. */
export function newestOf(digest: Digest, tokens: number): Digest {
  const lines = newestWithin(digest.lines, tokens);
  if (lines.length === digest.lines.length) return digest;
  return { ...digest, lines, covered: countOf(lines), shortfall: 'room' };
}

interface Plan {
  /** Without what the reader has. */
  readonly parts: readonly Part[];
  readonly due: readonly Unread[];
  readonly ids: readonly number[];
  readonly isCapped: boolean;
}

/** Brings a long range of messages down to what one prompt holds, by the pieces that all askers share. */
export class CatchingUp {
  constructor(
    private readonly core: Pick<Core, 'settings' | 'log' | 'tokenBudgets'>,
    private readonly pieces: Pieces,
  ) {}

  async digest(request: CatchUp): Promise<Digest> {
    const { actor, signal } = request;
    // The other half of the turn's time is for the answer.
    const work = new Work(this.core, request, performance.now() + this.core.settings.AI_TURN_SECONDS * 500);
    for (let tries = 1; ; tries++) {
      let plan = this.#plan(request);
      if (plan.due.length > 0) {
        await this.pieces.inTurn(actor.chat, signal, () => this.#writeDue(request, work));
        plan = this.#plan(request);
      }
      const isLast = tries === TRIES;
      if (plan.due.length > 0 && !work.stopped && !isLast) continue;
      const whole = this.#linesOf(plan, request, work);
      if (isLast || tokensOf(whole) <= request.tokens) return conclude(plan, whole, request, work);
      const short = await this.#condense(whole, request, work);
      // What was erased meanwhile must not live on in the condensed notes.
      const now = this.#plan(request);
      const left = new Set(now.parts.flatMap((part) => this.#read(actor.chat, part)).map(wordsOf));
      if (whole.every((line) => left.has(wordsOf(line)))) return conclude(now, short, request, work);
    }
  }

  #plan({ actor: { chat }, stretch, last = Infinity, tokens, shown }: CatchUp): Plan {
    const { store } = this.pieces;
    const found = store.idsIn(chat, stretch, Math.min(last, MOST_MESSAGES + 1));
    const ids = found.slice(-MOST_MESSAGES);
    const unseen = ids.filter((id) => id < (shown?.fromId ?? Infinity));
    const touching = store.touching(chat, { firstId: unseen[0] ?? 0, lastId: unseen.at(-1) ?? BEFORE_ALL });
    const usable = touching.filter(({ firstId, lastId, count }) => {
      const outside = count - ids.filter((id) => id >= firstId && id <= lastId).length;
      return outside <= ids.length * OVERREACH;
    });
    const inRecap = usable.filter(({ id }) => shown?.recapIds.includes(id)).map(({ firstId }) => firstId);
    const parts = this.pieces
      .divide(chat, unseen, usable)
      .filter((part) => !('notes' in part && inRecap.includes(part.notes.firstId)));
    const due = parts
      .filter((part) => 'ids' in part)
      .filter((run) => {
        const most = run === parts.at(-1) ? AS_THEY_ARE.newest : AS_THEY_ARE.others;
        // The end of a stored piece is read as it is, so that a short range does not break up what long ones use.
        const isInPiece = touching.some(({ firstId, lastId }) => run.ids.every((id) => id >= firstId && id <= lastId));
        return run.tokens > Math.min(most, tokens / 2) && !isInPiece;
      });
    return { parts, due, ids, isCapped: found.length > ids.length };
  }

  /** Newest first, so that what a budget leaves out is the oldest. */
  async #writeDue(request: CatchUp, work: Work): Promise<void> {
    // Another asker may have written some while this one waited.
    const { parts, due } = this.#plan(request);
    for (const run of due.toReversed()) {
      const newer = parts.slice(parts.indexOf(run) + 1);
      const asTheyAre = newer.filter((part) => 'ids' in part).filter((part) => !due.includes(part));
      const soFar = tokensOf(asTheyAre) + (newer.length - asTheyAre.length + 1) * NOTE_TOKENS;
      await work.call(run.tokens, soFar, () => this.pieces.write(request.actor, run, request.signal));
    }
  }

  /** Back to the first piece that is missing, and as many of its messages as there is room and budget for. */
  #linesOf({ parts, due }: Plan, { actor: { chat }, tokens }: CatchUp, work: Work): Line[] {
    const missing = due.at(-1);
    const lines = parts.slice(missing ? parts.indexOf(missing) + 1 : 0).flatMap((part) => this.#read(chat, part));
    if (!missing) return lines;
    const room = Math.min(tokens, Math.max(AS_THEY_ARE.others, work.spare())) - tokensOf(lines);
    return room > 0 ? [...newestWithin(this.#read(chat, missing), room), ...lines] : lines;
  }

  #read(chat: Chat, part: Part): Line[] {
    return 'notes' in part ? [part.notes] : this.pieces.lines(chat, part.ids);
  }

  /** Until the lines fit, or the model makes them no shorter. */
  async #condense(lines: readonly Line[], request: CatchUp, work: Work): Promise<readonly Line[]> {
    const { actor, tokens, signal } = request;
    const batches: Line[][] = [];
    for (let rest = lines; rest.length > 0; ) {
      const size = newestWithin(rest, this.pieces.inputTokens).length;
      batches.push(rest.slice(-size));
      rest = rest.slice(0, -size);
    }
    const words = Math.max(NOTE_WORDS.least, Math.floor(Math.min(tokens / batches.length, 750) / TOKENS_PER_WORD));
    const shorter: Line[] = [];
    for (const batch of batches) {
      const notes = await work.call(tokensOf(batch), tokens, () => this.pieces.condense(actor, batch, words, signal));
      const unread = batch.filter(({ lastId }) => lastId < (notes?.firstId ?? Infinity));
      shorter.unshift(...unread, ...(notes ? [notesLine(notes)] : []));
    }
    const goesOn = tokensOf(shorter) > tokens && tokensOf(shorter) < tokensOf(lines) * 0.9;
    return goesOn ? this.#condense(shorter, request, work) : shorter;
  }
}

/** Without the tag, whose date depends on the line before. */
function wordsOf({ firstId, text }: Line): string {
  return `${firstId} ${text.slice(text.indexOf('>'))}`;
}

function conclude({ ids, due, parts, isCapped }: Plan, all: readonly Line[], request: CatchUp, work: Work): Digest {
  const lines = newestWithin(all, request.tokens);
  const wanted = parts.reduce((total, part) => total + ('notes' in part ? part.notes.count : part.ids.length), 0);
  const isPartlyShown = wanted < ids.length;
  if (countOf(lines) >= wanted)
    return { lines, isPartlyShown, covered: ids.length, shortfall: isCapped ? 'limit' : undefined };
  const fromId = lines[0]?.firstId ?? request.shown?.fromId ?? Infinity;
  const shortfall = work.stopped ?? (due.length > 0 ? 'unfinished' : 'room');
  return { lines, isPartlyShown, covered: ids.filter((id) => id >= fromId).length, shortfall };
}

/** The calls of one request, which stop early enough for it to be answered. */
class Work {
  stopped: 'budget' | 'unfinished' | undefined;
  #calls = 0;

  constructor(
    private readonly core: Pick<Core, 'log' | 'tokenBudgets'>,
    private readonly request: CatchUp,
    private readonly until: number,
  ) {}

  /** What the budgets have left for calls and lines. */
  spare(): number {
    const { actor, answerTokens } = this.request;
    const limited = this.core.tokenBudgets.today(actor).filter(({ limit }) => limit > 0);
    return Math.min(...limited.map(({ limit, used }) => limit - used)) - answerTokens;
  }

  /** `keep`: what the lines will cost the answer. */
  async call<T>(tokens: number, keep: number, ask: () => Promise<T>): Promise<T | undefined> {
    if (this.spare() < tokens + CALL_TOKENS + keep) this.stopped ??= 'budget';
    if (++this.#calls > MOST_CALLS || performance.now() > this.until) this.stopped ??= 'unfinished';
    if (this.stopped) return undefined;
    try {
      return await ask();
    } catch (error) {
      this.request.signal.throwIfAborted();
      // If the service is down, the answer's own call reports that.
      this.core.log.debug(`No summary for chat ${this.request.actor.chat.id}: ${error}`);
      this.stopped = 'unfinished';
      return undefined;
    }
  }
}
