import { createHash } from 'node:crypto';
import { pieces, startEventGateway } from './event-gateway.ts';

let messagesMade = 0;
const ERROR_TYPES = { 400: 'invalid_request_error', 401: 'authentication_error', 404: 'not_found_error' };
const STOP_REASONS = { length: 'max_tokens', content_filter: 'refusal' };
const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp'];

/** Anthropic's Messages API. See event-gateway.ts for how to script it. A message may also have `redacted` thinking. */
export const startAnthropicGateway = (options) =>
  startEventGateway(
    {
      protocol: 'anthropic',
      path: '/v1/messages',
      model: 'claude-sonnet-5-5',
      keyOf: (headers) => headers['x-api-key'],
      wrongKey: 'invalid x-api-key',
      error: (status, message) => ({ type: 'error', error: { type: ERROR_TYPES[status], message } }),
      findViolation,
      write,
      events,
    },
    options,
  );

const blocksOf = (content = []) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);
const sign = (model, thinking) => createHash('sha256').update(`${model} ${thinking}`).digest('base64');

function findViolation({ model, max_tokens, system, messages, tools = [] }, headers) {
  if (!headers['anthropic-version']) return 'anthropic-version: header is required';
  if (!model || !max_tokens || !messages?.length) return 'needs a model, max_tokens and messages';
  if (messages.at(-1).role !== 'user') return 'the conversation must end with a user message';
  if (tools.some(({ name, input_schema }) => !/^[\w-]{1,128}$/.test(name) || input_schema?.type !== 'object'))
    return 'a malformed tool';
  const blocks = [...blocksOf(system), ...messages.flatMap(({ content }) => blocksOf(content))];
  if ([...tools, ...blocks].filter((block) => block.cache_control).length > 4)
    return 'over 4 blocks with cache_control';
  const ids = blocks.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
  if (new Set(ids).size < ids.length) return 'tool_use ids must be unique';
  let unanswered = [];
  for (const { role, content } of messages) {
    const own = blocksOf(content);
    if (!['user', 'assistant'].includes(role) || own.length === 0) return 'an empty message, or an unknown role';
    const results = own.filter(({ type }) => type === 'tool_result');
    if (results.some((result, index) => own[index] !== result)) return 'tool_result blocks must come first';
    if (String(results.map(({ tool_use_id }) => tool_use_id).sort()) !== String(unanswered.sort()))
      return 'each tool_use needs its tool_result in the next message';
    unanswered = own.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
  }
  return blocks.map((block) => blockViolation(block, model)).find(Boolean);
}

function blockViolation(block, model) {
  const { type } = block;
  if (type === 'text' && !block.text.trim()) return 'text content blocks must contain non-whitespace text';
  if (type === 'image' && !IMAGE_TYPES.includes(block.source.media_type)) return 'an image of an unknown type';
  if (type === 'tool_use' && !/^[\w-]+$/.test(block.id)) return 'tool_use.id: String should match pattern';
  if (type === 'tool_use' && block.input?.constructor !== Object) return 'tool_use.input: Input should be a dictionary';
  if (type === 'thinking' && block.signature !== sign(model, block.thinking))
    return 'Invalid `signature` in `thinking` block';
  return /thinking/.test(type) && block.cache_control ? 'thinking takes no cache_control' : undefined;
}

function write({ content, reasoning, redacted, tool_calls = [], finish_reason, usage }, { model, stream }) {
  return {
    id: `msg_${++messagesMade}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [
      ...(reasoning === undefined
        ? []
        : [{ type: 'thinking', thinking: reasoning, signature: sign(model, reasoning) }]),
      ...(redacted ? [{ type: 'redacted_thinking', data: redacted }] : []),
      ...(content ? [{ type: 'text', text: content }] : []),
      // Only a stream can carry arguments that are not JSON.
      ...tool_calls.map(({ id, function: { name, arguments: text } }) => ({
        type: 'tool_use',
        id,
        name,
        input: stream ? text : JSON.parse(text),
      })),
    ],
    stop_reason: STOP_REASONS[finish_reason] ?? (tool_calls.length > 0 ? 'tool_use' : 'end_turn'),
    stop_sequence: null,
    usage: {
      input_tokens: 100,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens: 10,
      ...usage,
    },
  };
}

function events(message) {
  const { content, stop_reason, stop_sequence, usage } = message;
  return [
    {
      type: 'message_start',
      message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    { type: 'ping' },
    ...content.flatMap((block, index) => {
      const [empty, ...deltas] = BLOCK_DELTAS[block.type](block);
      return [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: { stop_reason, stop_sequence }, usage },
    { type: 'message_stop' },
  ];
}

/** The block's fields as it starts, then the deltas that fill it. */
const BLOCK_DELTAS = {
  text: (block) => [{ text: '' }, ...pieces(block.text).map((text) => ({ type: 'text_delta', text }))],
  thinking: (block) => [
    { thinking: '', signature: '' },
    ...pieces(block.thinking).map((thinking) => ({ type: 'thinking_delta', thinking })),
    { type: 'signature_delta', signature: block.signature },
  ],
  redacted_thinking: () => [{}],
  tool_use: ({ input }) => [
    { input: {} },
    ...['', ...pieces(input)].map((partial_json) => ({ type: 'input_json_delta', partial_json })),
  ],
};
