import type { Image } from '../../../chat/actions/action.ts';
import type { Prompt } from '../../backend.ts';
import { clipToTokens, estimateTokens, IMAGE_TOKENS } from '../../tokens.ts';
import type { Reply, ToolCall } from './reply.ts';

const SHORT_TOKENS = 30;
/** The id, the roles and the brackets around a call and its result. */
const CALL_TOKENS = 30;
/** The newest results keep this much between them, or the model could not go on. */
const LEAST_RESULT_TOKENS = 400;
const CUT = '\n[The rest is left out to save room. The call was made.]';
const PARTIAL =
  '\n[Parts of the calls in this turn are left out, so you do not see those files whole. Never write such a file anew from what you see: change it with edit, or with a program.]';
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
  /** What the person said meanwhile. It is kept apart from the results, so that it is never shortened with them. */
  readonly heard?: string | undefined;
}

/** The step as the model gets it. */
export function withHeard({ heard, ...step }: Step): Step {
  const last = step.calls.at(-1);
  return heard && last ? { ...step, calls: step.calls.with(-1, { ...last, result: last.result + heard }) } : step;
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
        estimateTokens(step.heard ?? '') +
        step.images.length * IMAGE_TOKENS +
        sum(step.calls.map(({ result }) => CALL_TOKENS + estimateTokens(result))),
    ),
  );
}

/**
 * Shortens steps, oldest first and no more than is needed, and then warns the model. Every call stays listed, so that
 * the model does not make it again.
 */
export function fitSteps(steps: readonly Step[], tokens: number): readonly Step[] {
  let excess = stepTokens(steps) - tokens;
  if (excess <= 0) return steps;
  excess += estimateTokens(PARTIAL);
  const fitted = steps.map((step, index) => {
    if (excess <= 0) return step;
    const size = stepTokens([step]);
    const isNewest = index === steps.length - 1;
    const bare = isNewest ? step : { ...step, origin: undefined, state: {}, text: '', images: [] };
    const short = squeeze(bare, size - excess, isNewest ? LEAST_RESULT_TOKENS : 0);
    excess -= size - stepTokens([short]);
    return short;
  });
  const newest = fitted.at(-1)?.calls.at(-1);
  if (stepTokens(fitted) === stepTokens(steps)) return fitted;
  return fitted.map((step) => ({
    ...step,
    calls: step.calls.map((call) => (call === newest ? { ...call, result: call.result + PARTIAL } : call)),
  }));
}

/** A step loses its long arguments first, since they have done their work. */
function squeeze(step: Step, tokens: number, least: number): Step {
  const lean = { ...step, text: clipToTokens(step.text, SHORT_TOKENS), calls: step.calls.map(withoutBulk) };
  const sizes = lean.calls.map(({ result }) => estimateTokens(result)).sort((a, b) => a - b);
  let room = Math.max(least, tokens - stepTokens([lean]) + sum(sizes));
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
