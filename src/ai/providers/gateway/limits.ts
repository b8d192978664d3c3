import type { Settings } from '../../../base/config/settings.ts';

/** Of a window that input and output share. The reply gets more only once it has been cut. */
const OUTPUT_SHARE = 1 / 4;
/** Of a window, left free because the input is only estimated. */
const MARGIN = 0.05;
const LEAST_OUTPUT_TOKENS = 512;

/** What a provider's refusals have said that it allows. */
export interface Limits {
  readonly output?: number;
  /** Input and output together. */
  readonly window?: number;
}

type Wanted = Pick<Settings, 'AI_CONTEXT_TOKENS' | 'AI_MAX_OUTPUT_TOKENS'>;

const CAP = 'max_?(?:completion_|output_?|new_)?tokens';
const NAMED: readonly (readonly [keyof Limits, RegExp])[] = [
  // OpenRouter, Groq, OpenAI, Anthropic, DeepSeek and Qwen, Gemini.
  ['output', /can only afford (\d+)/],
  ['output', /output tokens per minute.{0,20}Limit (\d+)/i],
  ['output', /supports at most (\d+) (?:completion|output) tokens/i],
  ['output', new RegExp(`${CAP}: \\d+ > (\\d+)`, 'i')],
  ['output', new RegExp(`${CAP}.{0,30}\\[1, ?(\\d+)\\]`, 'i')],
  ['output', new RegExp(`${CAP}.{0,60}from 1 \\(inclusive\\) to (\\d+)`, 'i')],
  // Groq, OpenAI and most others, llama.cpp twice, Anthropic twice, Gemini, Hugging Face.
  ['window', /Limit (\d+), Requested \d+/],
  ['window', /maximum (?:context|prompt) length (?:is|of) (\d+)/i],
  ['window', /n_ctx\W{1,3}(\d+)/],
  ['window', /context size \((\d+) tokens\)/],
  ['window', /\d+ tokens > (\d+) maximum/],
  ['window', /context limit: \d+ \+ \d+ > (\d+)/],
  ['window', /maximum number of tokens allowed \(?(\d+)/],
  ['window', /tokens \+ .?max_new_tokens.? must be <= (\d+)/],
  [
    'output',
    new RegExp(`${CAP}.{0,80}?(?:<=|less than(?: or equal to)?|at most|(?:not|cannot) exceed)\\W{0,3}(\\d+)`, 'i'),
  ],
];

/** The limit that a refusal names, if it names one. */
export function namedLimit(complaint: string): Limits | undefined {
  const plain = complaint.replace(/(?<=\d),(?=\d{3}\b)/g, '');
  for (const [name, pattern] of NAMED) {
    const tokens = Number(pattern.exec(plain)?.[1]);
    if (tokens > 0) return { [name]: /\(exclusive\)|less than \W?\d/.test(plain) ? tokens - 1 : tokens };
  }
  return undefined;
}

export function isTighter(named: Limits, known: Limits): boolean {
  return (['output', 'window'] as const).some((name) => (named[name] ?? Infinity) < (known[name] ?? Infinity));
}

/** `AI_CONTEXT_TOKENS`, or less if the model has no room for that and a reply. */
export function inputRoom(limits: Limits, wanted: Wanted): number {
  const room = (limits.window ?? Infinity) * (1 - MARGIN) - usualOutput(limits, wanted, 1);
  return Math.min(wanted.AI_CONTEXT_TOKENS, room);
}

/** The output cap of a request. `share` is below 1 after refusals that named no limit. */
export function usualOutput({ output, window }: Limits, wanted: Wanted, share: number): number {
  const cap = Math.min(wanted.AI_MAX_OUTPUT_TOKENS, output ?? Infinity, (window ?? Infinity) * OUTPUT_SHARE);
  return Math.floor(Math.min(cap, Math.max(LEAST_OUTPUT_TOKENS, cap * share)));
}

/** The output cap that takes all the room that `input` tokens leave. */
export function largestOutput(limits: Limits, wanted: Wanted, share: number, input: number): number {
  const left = (limits.window ?? Infinity) * (1 - MARGIN) - input;
  const cap = Math.min(wanted.AI_MAX_OUTPUT_TOKENS, limits.output ?? Infinity, left);
  return Math.max(usualOutput(limits, wanted, share), Math.floor(cap * share));
}
