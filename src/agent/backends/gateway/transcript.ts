import { clipToTokens, estimateTokens, IMAGE_TOKENS } from '../../../tokens.ts';
import type { Prompt } from '../../backend.ts';
import type { Image } from '../../toolbox.ts';
import type { Reply, ToolCall } from './reply.ts';

const SHORT_TOKENS = 30;
/** The newest results keep this much between them, or the model could not go on. */
const LEAST_RESULT_TOKENS = 400;
const CUT = '\n[The rest is left out to save room. The call was made.]';
const OMITTED = '[left out to save room]';

export interface DoneCall extends ToolCall {
  readonly result: string;
}

/** A reply whose calls have been made. It is in no provider's format, so any of them can take over from here. */
export interface Step extends Reply {
  /** The gateway and model that may be sent its `state`. */
  readonly origin: string | undefined;
  readonly calls: readonly DoneCall[];
  readonly images: readonly Image[];
}

export function promptTokens({ system, messages }: Prompt): number {
  return (
    estimateTokens(system) +
    sum(messages.map(({ text, images = [] }) => estimateTokens(text) + images.length * IMAGE_TOKENS))
  );
}

export function replyTokens({ text, calls, state }: Reply): number {
  const thought = state.reasoning_content ?? state.reasoning;
  const said = calls.map(({ name, input }) => name + JSON.stringify(input ?? {}));
  return sum([text, typeof thought === 'string' ? thought : '', ...said].map(estimateTokens));
}

export function stepTokens(steps: readonly Step[]): number {
  return sum(
    steps.map(
      (step) =>
        replyTokens(step) +
        step.images.length * IMAGE_TOKENS +
        sum(step.calls.map(({ result }) => estimateTokens(result))),
    ),
  );
}

/** Shortens steps, oldest first, until they fit. Every call stays listed, so that the model does not make it again. */
export function fitSteps(steps: readonly Step[], tokens: number): Step[] {
  let excess = stepTokens(steps) - tokens;
  return steps.map((step, index) => {
    if (excess <= 0) return step;
    const size = stepTokens([step]);
    if (index === steps.length - 1) return squeeze(step, size - excess);
    const calls = step.calls.map((call) => ({ ...withoutBulk(call), result: cut(call.result, SHORT_TOKENS) }));
    const short: Step = { origin: undefined, state: {}, text: '', images: [], calls };
    excess -= size - stepTokens([short]);
    return short;
  });
}

/** The newest step loses its long arguments first, since the model has yet to read the results. */
function squeeze(step: Step, tokens: number): Step {
  const lean = { ...step, text: clipToTokens(step.text, SHORT_TOKENS), calls: step.calls.map(withoutBulk) };
  const sizes = lean.calls.map(({ result }) => estimateTokens(result)).sort((a, b) => a - b);
  let room = Math.max(LEAST_RESULT_TOKENS, tokens - stepTokens([lean]) + sum(sizes));
  for (const [index, size] of sizes.entries()) {
    const each = Math.floor(room / (sizes.length - index));
    if (size > each) {
      const most = Math.max(SHORT_TOKENS, each - estimateTokens(`…${CUT}`));
      return { ...lean, calls: lean.calls.map((call) => ({ ...call, result: cut(call.result, most) })) };
    }
    room -= size;
  }
  return lean;
}

function withoutBulk(call: DoneCall): DoneCall {
  const entries = Object.entries(call.input ?? {}).map(([key, value]) => [
    key,
    estimateTokens(JSON.stringify(value)) > SHORT_TOKENS ? OMITTED : value,
  ]);
  return { ...call, input: Object.fromEntries(entries) };
}

function cut(text: string, tokens: number): string {
  return estimateTokens(text) <= tokens + estimateTokens(`…${CUT}`) ? text : clipToTokens(text, tokens) + CUT;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
