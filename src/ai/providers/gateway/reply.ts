import { randomBytes } from 'node:crypto';
import * as v from 'valibot';
import { stripReasoning } from '../../../chat/wording/reasoning.ts';
import type { Usage } from '../../backend.ts';
import { parseJson } from './client.ts';

const toolCall = v.looseObject({
  id: v.fallback(v.string(), ''),
  function: v.object({ name: v.pipe(v.string(), v.nonEmpty()), arguments: v.optional(v.unknown()) }),
});

const parts = v.pipe(
  v.array(v.object({ type: v.string(), text: v.optional(v.string(), '') })),
  v.transform((all) => all.map(({ type, text }) => (type === 'text' ? text : '')).join('')),
);

export const messageText = v.union([v.string(), parts]);

const completion = v.object({
  error: v.optional(v.null()),
  choices: v.looseTuple([
    v.object({
      error: v.optional(v.null()),
      finish_reason: v.optional(
        v.pipe(
          v.unknown(),
          v.check((reason) => reason !== 'error'),
        ),
      ),
      message: v.looseObject({
        content: v.nullish(messageText),
        refusal: v.nullish(v.string()),
        tool_calls: v.nullish(v.array(toolCall)),
      }),
    }),
  ]),
});

export const count = v.fallback(v.pipe(v.number(), v.minValue(0), v.maxValue(10_000_000)), 0);
const billed = v.object({
  usage: v.object({
    total_tokens: count,
    prompt_tokens: count,
    completion_tokens: count,
    prompt_cache_hit_tokens: count,
    prompt_tokens_details: v.fallback(v.object({ cached_tokens: count, cache_write_tokens: count }), {
      cached_tokens: 0,
      cache_write_tokens: 0,
    }),
  }),
});
const finished = v.object({ choices: v.looseTuple([v.object({ finish_reason: v.string() })]) });

type Fields = Readonly<Record<string, unknown>>;

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Undefined when the model's JSON is broken. */
  readonly input: unknown;
  /** The provider's own fields, such as a thought signature. */
  readonly state: Fields;
}

export interface Reply {
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** The provider's own fields of the message, such as its reasoning. */
  readonly state: Fields;
}

/** Undefined when the body holds an error, or neither text nor a call. Only `tool_calls` says whether there are calls. */
export function parseReply(body: unknown): Reply | undefined {
  const parsed = v.safeParse(completion, body);
  if (!parsed.success) return undefined;
  const { content, tool_calls, ...state } = parsed.output.choices[0].message;
  const seen = new Set(['']);
  const calls = (tool_calls ?? []).map(({ id, function: called, ...own }): ToolCall => {
    const unique = seen.has(id) ? `call_${randomBytes(8).toString('hex')}` : id;
    seen.add(unique);
    return { id: unique, name: called.name, input: parseArguments(called.arguments), state: own };
  });
  const text = stripReasoning(content || state.refusal || '');
  return text || calls.length > 0 ? { text, calls, state } : undefined;
}

/** What the provider says that a call cost, if it says. */
export function reportedUsage(body: unknown): Usage | undefined {
  const parsed = v.safeParse(billed, body);
  if (!parsed.success) return undefined;
  const { usage } = parsed.output;
  const input = usage.prompt_tokens;
  // Gemini counts thinking only in the total.
  const output = Math.max(usage.completion_tokens, usage.total_tokens - input);
  const cached = Math.min(input, usage.prompt_tokens_details.cached_tokens || usage.prompt_cache_hit_tokens);
  const cacheWrite = Math.min(input - cached, usage.prompt_tokens_details.cache_write_tokens);
  return input + output > 0 ? { input, cached, cacheWrite, output } : undefined;
}

export function finishReason(body: unknown): string {
  return v.is(finished, body) ? body.choices[0].finish_reason : '';
}

export function parseArguments(raw: unknown): unknown {
  const input = typeof raw === 'string' ? parseJson(raw.trim() || '{}') : raw;
  if (input === null || raw === undefined) return {};
  return typeof input === 'object' && !Array.isArray(input) ? input : undefined;
}
