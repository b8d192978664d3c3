import { randomBytes } from 'node:crypto';
import * as v from 'valibot';

const toolCall = v.looseObject({
  id: v.nullish(v.string()),
  function: v.object({ name: v.string(), arguments: v.optional(v.unknown()) }),
});

const completion = v.object({
  usage: v.fallback(v.optional(v.object({ total_tokens: v.number() })), undefined),
  choices: v.looseTuple([
    v.object({ message: v.looseObject({ content: v.nullish(v.string()), tool_calls: v.nullish(v.array(toolCall)) }) }),
  ]),
});

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** Undefined when the model's JSON is broken. */
  readonly input: unknown;
}

export interface Reply {
  readonly tokens: number | undefined;
  readonly text: string;
  readonly calls: readonly ToolCall[];
  /** The assistant message to send back in the next request, with the provider's own fields intact. */
  readonly replay: Readonly<Record<string, unknown>>;
}

/** Undefined when the body holds neither text nor a tool call. `finish_reason` is ignored: providers get it wrong. */
export function parseReply(body: unknown): Reply | undefined {
  const parsed = v.safeParse(completion, body);
  if (!parsed.success) return undefined;
  const { message } = parsed.output.choices[0];
  const received = (message.tool_calls ?? []).map((raw) => ({
    raw,
    call: {
      id: raw.id || `call_${randomBytes(8).toString('hex')}`,
      name: raw.function.name,
      input: parseArguments(raw.function.arguments),
    },
  }));
  const text = message.content?.trim() ?? '';
  if (!text && received.length === 0) return undefined;
  const tool_calls = received.map(({ raw, call }) => ({
    ...raw,
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.input ?? {}) },
  }));
  return {
    tokens: parsed.output.usage?.total_tokens,
    text,
    calls: received.map(({ call }) => call),
    replay: { ...message, role: 'assistant', tool_calls },
  };
}

function parseArguments(raw: unknown): unknown {
  if (typeof raw !== 'string') return raw ?? {};
  try {
    return JSON.parse(raw.trim() || '{}');
  } catch {
    return undefined;
  }
}
