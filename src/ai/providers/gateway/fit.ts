import type { Image } from '../../../chat/actions/action.ts';
import type { Prompt, ToolDeclaration } from '../../backend.ts';
import type { Adjustment } from './failure.ts';
import type { ModelRequest } from './protocols/protocol.ts';
import { fitSteps, promptTokens, type Step, stepTokens, withHeard } from './transcript.ts';

/** Few and large steps, since each one changes the start of the request and so misses the cache. */
const LESS_CHATTER = [1 / 2, 1 / 4, 0];
/** The rest is for the error of the estimate. */
const FILLED = 0.95;
/** The declarations are English and repeat themselves, so they tokenize far better than chat. */
const TOOL_CHARACTERS_PER_TOKEN = 4;

/** A turn so far. */
export interface Conversation {
  prompt(share: number, alone?: boolean, chatter?: number): Prompt;
  readonly tools: readonly ToolDeclaration[];
  readonly steps: readonly Step[];
  readonly session: string;
}

/** How requests are changed for one model. */
export interface Fit {
  share: number;
  /** Without the earlier messages, one of which the provider may object to. */
  alone?: boolean;
  /** After a refusal of more. */
  mostImages?: number;
  readonly adjustments: Set<Adjustment>;
}

export interface Fitted {
  readonly request: Omit<ModelRequest, 'outputTokens'>;
  /** Of its input, uncalibrated. */
  readonly estimate: number;
  readonly imageCount: number;
}

/** Decides which prompt and steps fit in an estimate of `tokens`. */
export function fitRequest(conversation: Conversation, fit: Fit, tokens: number): Fitted {
  const { share, alone, adjustments, mostImages = Infinity } = fit;
  const { tools, session } = conversation;
  const toolTokens = Math.ceil(JSON.stringify(tools).length / TOOL_CHARACTERS_PER_TOKEN);
  const room = tokens * share * FILLED - toolTokens;
  let prompt = conversation.prompt(share, alone);
  const work = stepTokens(conversation.steps);
  // All of the old chatter goes before any of the turn's work does.
  for (const chatter of LESS_CHATTER) {
    if (promptTokens(prompt) + work > room) prompt = conversation.prompt(share, alone, chatter);
  }
  const shortened = fitSteps(conversation.steps, room - promptTokens(prompt));
  const all = [...prompt.messages, ...shortened].flatMap(({ images = [] }) => images);
  const shown = all.slice(-mostImages);
  const keepShown = <Holder extends { readonly images?: readonly Image[] }>(holder: Holder): Holder =>
    holder.images ? { ...holder, images: holder.images.filter((image) => shown.includes(image)) } : holder;
  const steps = shortened.map(withHeard).map(keepShown);
  const messages = prompt.messages.map(keepShown);
  const request = messages.at(-1);
  if (request && shown.length < all.length)
    messages[messages.length - 1] = { ...request, text: `${tooMany(shown.length, all.length)}\n${request.text}` };
  prompt = { ...prompt, messages };
  return {
    request: { prompt, steps, tools, adjustments, session },
    estimate: toolTokens + promptTokens(prompt) + stepTokens(steps),
    imageCount: adjustments.has('no-vision') ? 0 : shown.length,
  };
}

function tooMany(shown: number, all: number): string {
  return `<context>Only the last ${shown} of ${all} pictures could be shown to you. Say so, and do not guess at the others.</context>`;
}

/** A report outside this is no count of the request: a constant, or only what missed the cache. */
const BELIEVABLE = { least: 0.5, most: 3 };
const SCALE = { least: 0.75, most: 2 };

/** How many tokens each model counts for one of our estimate. */
export class Calibration {
  readonly #scales = new Map<string, number>();

  of(model: string): number {
    return this.#scales.get(model) ?? 1;
  }

  /** It rises at once and falls by halves, since too low a guess costs a refused request. */
  learn(model: string, estimated: number, reported: number): void {
    const seen = reported / estimated;
    if (!(seen >= BELIEVABLE.least && seen <= BELIEVABLE.most)) return;
    const next = Math.max(seen, (seen + this.of(model)) / 2);
    this.#scales.set(model, Math.min(SCALE.most, Math.max(SCALE.least, next)));
  }
}
