import type { Toolbox } from '../actions/tools.ts';

export interface PromptMessage {
  readonly role: 'user' | 'assistant';
  readonly text: string;
}

export interface Prompt {
  /** The same for every turn, so that providers can cache it. */
  readonly system: string;
  readonly messages: readonly PromptMessage[];
}

/** Something that can think. It calls tools until it has an answer. */
export interface Backend {
  /** Throws an `OperatorError` when the service fails, and a `Refusal` when the turn runs out of steps. */
  answer(prompt: Prompt, toolbox: Toolbox, signal: AbortSignal): Promise<string>;
}
