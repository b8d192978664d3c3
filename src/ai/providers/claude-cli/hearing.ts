import { setTimeout as sleep } from 'node:timers/promises';
import { NOT_MADE, type Toolbox } from '../../backend.ts';
import type { CliEvent } from './events.ts';

/** A call can overtake the line of output that announces its reply. */
const OUTPUT_LAG_MS = 200;

/**
 * Passes on in results what the person says meanwhile, and holds back the calls that the model chose before reading it.
 * They arrive one by one, so only the CLI's output tells where a reply ends.
 */
export class Hearing {
  #news: 'in a result' | 'with the CLI' | undefined;
  #replyId: string | undefined;

  constructor(private readonly toolbox: Toolbox) {}

  follow(event: CliEvent): void {
    if (event.type === 'user' && this.#news) this.#news = 'with the CLI';
    if (event.type !== 'assistant') return;
    if (this.#news === 'with the CLI' && event.message.id !== this.#replyId) this.#news = undefined;
    this.#replyId = event.message.id;
  }

  async call(name: string, input: unknown): ReturnType<Toolbox['call']> {
    const { toolbox } = this;
    if (this.#news) await sleep(OUTPUT_LAG_MS);
    let heard = await toolbox.hear?.();
    const result = heard || this.#news ? { text: NOT_MADE, images: [] } : await toolbox.call(name, input);
    heard ??= await toolbox.hear?.();
    if (!heard) return result;
    this.#news = 'in a result';
    return { ...result, text: result.text + heard };
  }
}
