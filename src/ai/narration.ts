import type { Progress } from '../chat/outbox/progress-messages.ts';
import type { ChatParts } from '../chat/parts.ts';
import { chatPhrases } from '../chat/phrases/chat.ts';
import type { Turn } from '../chat/types.ts';
import { stripCalls } from '../chat/wording/call-marks.ts';
import { stripReasoning } from '../chat/wording/reasoning.ts';
import { closeFence } from '../chat/wording/split.ts';
import { progressPhrases } from './phrases/progress.ts';

/** A turn that ends this soon after its first words is one message. */
const AFTER_WORDS_MS = 6_000;
const AFTER_SILENT_CALL_MS = 30_000;
const BETWEEN_EDITS_MS = 45_000;
/** Anything longer is a part of the answer, not a remark on the work. */
const LONGEST_REMARK = 600;
/** The first and the latest two. Some models comment on every step. */
const MOST_REMARKS = 3;

/** Gets the words that a model sends with its calls to the chat: in the progress message, or else with the answer. */
export class Narration {
  readonly #remarks: string[] = [];
  readonly #passages = new Set<string>();
  #calls = 0;
  #shownAt = Number.NEGATIVE_INFINITY;
  #dueAt = Number.POSITIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;
  #isOver = false;

  constructor(
    private readonly parts: Pick<ChatParts, 'outbox' | 'fullDisk' | 'log'>,
    private readonly turn: Turn,
  ) {}

  say(text: string): void {
    const words = closeFence(stripCalls(stripReasoning(text)).trim());
    if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(words) || this.#remarks.includes(words)) return;
    if (words.length > LONGEST_REMARK) this.#passages.add(words);
    else {
      if (this.#remarks.push(words) > MOST_REMARKS) this.#remarks.splice(1, 1);
      this.#showWithin(AFTER_WORDS_MS);
    }
  }

  called(): void {
    this.#calls += 1;
    this.#showWithin(AFTER_SILENT_CALL_MS);
  }

  /** The answer, after the words that the chat has not been given. */
  finish(answer: string): string {
    const hasArrived = this.parts.outbox.progressMessages.hasArrived(this.turn.request.id);
    this.end(hasArrived ? this.#progress() : undefined);
    const untold = [...(hasArrived ? [] : this.#remarks), ...this.#passages].filter((words) => !answer.includes(words));
    return untold.length > 0 ? [...untold, stripReasoning(answer)].join('\n\n') : answer;
  }

  /** Without an answer, words that are still untold are dropped: they promise what did not happen. */
  end(last?: Progress): void {
    if (this.#isOver) return;
    this.#isOver = true;
    clearTimeout(this.#timer);
    this.parts.fullDisk.note(() => this.parts.outbox.progressMessages.end(this.turn.request.id, last));
  }

  #showWithin(ms: number): void {
    const now = performance.now();
    const dueAt = Math.max(now + ms, this.#shownAt + BETWEEN_EDITS_MS);
    if (this.#isOver || dueAt >= this.#dueAt) return;
    this.#dueAt = dueAt;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#show(), dueAt - now);
  }

  #show(): void {
    const { outbox, log } = this.parts;
    const { request, signal } = this.turn;
    this.#shownAt = performance.now();
    this.#dueAt = Number.POSITIVE_INFINITY;
    if (signal.aborted) return;
    try {
      outbox.progressMessages.show(request.id, this.#progress());
      void outbox.flush(request.chatId);
    } catch (error) {
      log.warn(chatPhrases.sendFailed, error);
    }
  }

  #progress(): Progress {
    const { language } = this.turn;
    return {
      words: this.#remarks.join('\n\n'),
      working: progressPhrases.working(Math.max(1, this.#calls))[language],
      ended: progressPhrases.ended[language],
    };
  }
}
