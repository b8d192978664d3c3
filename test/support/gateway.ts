import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { asEvents, toChunks } from './gateway-stream.ts';

export const GATEWAY_KEY = 'sk-fake-gateway-key';

/** An assistant message that calls the `workspace` tool once for each input. */
export const workspaceCalls = (...inputs) => toolCalls(...inputs.map((input) => ['workspace', input]));

/** Counted, since a random id now and then spells the digits that a privacy test looks for. */
let callsMade = 0;

export function toolCalls(...calls) {
  return {
    content: null,
    tool_calls: calls.map(([name, input]) => ({
      id: `call_${++callsMade}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    })),
  };
}

export const toolResults = (request) =>
  request.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);

/**
 * A strict OpenAI-compatible gateway on loopback. `script(...steps)` queues replies: a text, an assistant message,
 * `{ status, body }`, `{ respond(response) }` to write the answer itself, or a function of the request that gives one
 * of those. A message may carry its own `finish_reason` and `usage`. It streams when asked to.
 * What a real provider would reject gets a
 * 400 and lands in `violations`. A `profile` (see gateway-profiles.ts) adds one provider's rules and quirks; what those
 * rules refuse lands in `refused`, and uses up no step.
 */
export async function startGateway({ profile = {}, key = GATEWAY_KEY } = {}) {
  const refused = [];
  const headers = [];
  const steps = [];
  const requests = [];
  const violations = [];
  const server = createServer(async (incoming, response) => {
    const answer = (status, body, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    const request = await json(incoming).catch(() => undefined);
    if (!request || incoming.url !== '/v1/chat/completions') return answer(404, { error: { message: 'Not found' } });
    headers.push(incoming.headers);
    if (incoming.headers.authorization !== (key ? `Bearer ${key}` : undefined))
      return answer(...(profile.badKey ?? [401, { error: { message: 'Incorrect API key' } }]));
    const refusal = profile.refuse?.(request);
    if (refusal) {
      refused.push(refusal);
      const body = { error: { message: refusal } };
      return answer(400, profile.wrapError?.(body) ?? body);
    }
    requests.push(request);
    const step = steps.shift() ?? gateway.otherwise;
    const violation = findViolation(request) ?? (step === undefined ? 'no reply was scripted' : undefined);
    if (violation) {
      violations.push(violation);
      return answer(400, { error: { message: violation } });
    }
    const reply = typeof step === 'function' ? await step(request) : step;
    if (reply.status) return answer(reply.status, reply.body, reply.headers);
    if (reply.respond) return reply.respond(response);
    const { finish_reason, usage, ...fields } = typeof reply === 'string' ? { content: reply } : reply;
    const message = { role: 'assistant', ...fields };
    const completion = profile.reply?.(message) ?? {
      choices: [{ index: 0, message, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' }],
      usage: usage ?? { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
    };
    if (finish_reason) completion.choices[0].finish_reason = finish_reason;
    if (!request.stream || profile.neverStreams) return answer(200, completion);
    const chunks = toChunks(completion, {
      wholeCalls: profile.wholeCalls,
      withUsage: request.stream_options?.include_usage,
    });
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(asEvents(...chunks, '[DONE]'));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const gateway = {
    env: {
      AI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
      AI_API_KEY: key,
      AI_MODEL: 'fake-model',
    },
    requests,
    headers,
    refused,
    violations,
    /** The step to use when the script has run out. */
    otherwise: undefined,
    script: (...more) => steps.push(...more),
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return gateway;
}

const SCHEMA_KEYWORDS = ['type', 'description', 'properties', 'required', 'items', 'enum'];

function findViolation({ model, messages, tools, max_tokens, max_completion_tokens }) {
  if (tools?.length === 0) return 'an empty list of tools';
  if (!model || !(max_tokens ?? max_completion_tokens)) return 'needs a model and an output cap';
  if (messages[0].role !== 'system' || messages[1].role !== 'user') return 'must start with system, then user';
  let unanswered = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      if (unanswered.shift() !== message.tool_call_id) return 'a tool result answers no call';
    } else if (unanswered.length > 0) return 'a tool call has no result';
    else unanswered = (message.tool_calls ?? []).map(({ id }) => id);
    if (
      message.role !== 'user' &&
      Array.isArray(message.content) &&
      message.content.some(({ type }) => type !== 'text')
    )
      return 'an image outside a user message';
    if (!message.content && !message.tool_calls?.length) return 'an empty message';
    if (typeof message.content === 'string' && !message.content.isWellFormed()) return 'a lone surrogate';
    if (message.tool_calls?.some((call) => !call.id || !isJson(call.function.arguments)))
      return 'a malformed tool call';
  }
  if (unanswered.length > 0) return 'a tool call has no result';
  return tools?.map((tool) => unportableKeyword(tool.function.parameters)).find(Boolean);
}

function unportableKeyword(schema) {
  if (Object.keys(schema).join() === 'anyOf') return schema.anyOf.map(unportableKeyword).find(Boolean);
  const keyword = Object.keys(schema).find((key) => !SCHEMA_KEYWORDS.includes(key));
  if (keyword) return `unsupported schema keyword ${keyword}`;
  return [...Object.values(schema.properties ?? {}), schema.items].filter(Boolean).map(unportableKeyword).find(Boolean);
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
