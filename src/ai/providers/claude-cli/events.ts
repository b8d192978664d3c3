import * as v from 'valibot';
import { billedTokens } from '../../token-budgets.ts';

const count = v.nullish(v.number(), 0);
const Tokens = v.pipe(
  v.object({
    input_tokens: count,
    output_tokens: count,
    cache_creation_input_tokens: count,
    cache_read_input_tokens: count,
  }),
  v.transform(
    ({ input_tokens, output_tokens, cache_creation_input_tokens: cacheWrite, cache_read_input_tokens: cached }) => {
      const usage = { input: input_tokens + cached + cacheWrite, cached, cacheWrite, output: output_tokens };
      return { ...usage, billed: billedTokens(usage) };
    },
  ),
);

const Block = v.object({ type: v.string(), text: v.optional(v.string(), '') });

const Event = v.variant('type', [
  v.object({ type: v.literal('system'), subtype: v.literal('init'), tools: v.array(v.string()) }),
  v.object({
    type: v.literal('assistant'),
    message: v.object({ id: v.string(), usage: Tokens, content: v.fallback(v.array(Block), []) }),
  }),
  // Tools' results, on their way to the model.
  v.object({ type: v.literal('user') }),
  // A failure of the API has the subtype `success` too. Only `is_error` tells.
  v.object({
    type: v.literal('result'),
    subtype: v.string(),
    is_error: v.boolean(),
    result: v.optional(v.string(), ''),
    api_error_status: v.nullish(v.number()),
    usage: Tokens,
  }),
]);

export type CliEvent = v.InferOutput<typeof Event>;

/** Undefined for the many lines of the CLI's output that the bot has no use for. */
export function parseEvent(line: string): CliEvent | undefined {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Event), line);
  return parsed.success ? parsed.output : undefined;
}
