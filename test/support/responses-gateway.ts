import { pieces, startEventGateway } from './event-gateway.ts';

let itemsMade = 0;
const newId = (prefix) => `${prefix}_${++itemsMade}`;
const INCOMPLETE = { length: 'max_output_tokens', content_filter: 'content_filter' };

/** OpenAI's Responses API. See event-gateway.ts for how to script it. */
export const startResponsesGateway = (options) =>
  startEventGateway(
    {
      protocol: 'responses',
      path: '/v1/responses',
      model: 'gpt-5.6',
      keyOf: ({ authorization }) => authorization?.replace(/^Bearer /, ''),
      wrongKey: 'Incorrect API key provided.',
      error: (status, message) => ({
        error: { message, type: 'invalid_request_error', param: null, code: status === 401 ? 'invalid_api_key' : null },
      }),
      findViolation,
      write,
      events,
    },
    options,
  );

function findViolation({ model, input, tools = [], store, max_output_tokens }) {
  if (!model || !input?.length) return 'needs a model and input';
  if (max_output_tokens < 16) return 'max_output_tokens is below 16';
  if (tools.some(({ type, name, parameters }) => type !== 'function' || !name || parameters?.type !== 'object'))
    return 'a malformed tool';
  const items = typeof input === 'string' ? [] : input;
  const made = new Set();
  const unanswered = new Set();
  for (const [index, item] of items.entries()) {
    const type = item.type ?? 'message';
    if (type === 'reasoning') {
      if (store === false && !item.encrypted_content) return `Item with id '${item.id}' not found.`;
      if (item.encrypted_content && item.encrypted_content !== seal(model, item.id))
        return `The encrypted content for item ${item.id} could not be verified.`;
      const next = items[index + 1];
      if (!next || next.role === 'user') return 'reasoning without its required following item';
    } else if (type === 'function_call') {
      if (!/^[\w-]{1,64}$/.test(item.call_id) || made.has(item.call_id)) return 'a bad or repeated call_id';
      if (typeof item.arguments !== 'string' || !item.name) return 'a malformed call';
      made.add(item.call_id);
      unanswered.add(item.call_id);
    } else if (type === 'function_call_output') {
      if (!unanswered.delete(item.call_id)) return 'an output answers no call';
    } else if (type === 'message') {
      const allowed = item.role === 'assistant' ? ['output_text', 'refusal'] : ['input_text', 'input_image'];
      if (Array.isArray(item.content) && item.content.some((part) => !allowed.includes(part.type)))
        return `a part that no ${item.role} message may have`;
    } else return `an item of type ${type}`;
  }
  return unanswered.size > 0 ? 'a call has no output' : undefined;
}

const seal = (model, id) => `sealed:${model}:${id}`;

function write({ content, refusal, reasoning, tool_calls = [], finish_reason, usage }, request) {
  const { model, include, store = true, tools = [], max_output_tokens = null } = request;
  const reason = INCOMPLETE[finish_reason];
  const output = [];
  if (reasoning) {
    const id = newId('rs');
    const sealed = include?.includes('reasoning.encrypted_content') && { encrypted_content: seal(model, id) };
    output.push({ id, type: 'reasoning', summary: [{ type: 'summary_text', text: reasoning }], ...sealed });
  }
  if (content || refusal) {
    const part = refusal
      ? { type: 'refusal', refusal }
      : { type: 'output_text', text: content, annotations: [], logprobs: [] };
    output.push({ id: newId('msg'), type: 'message', role: 'assistant', status: 'completed', content: [part] });
  }
  for (const { id, function: called } of tool_calls)
    output.push({ id: newId('fc'), type: 'function_call', status: 'completed', call_id: id, ...called });
  if (reason && output.at(-1)?.status) output.at(-1).status = 'incomplete';
  return {
    id: newId('resp'),
    object: 'response',
    created_at: 1_798_000_000,
    status: reason ? 'incomplete' : 'completed',
    error: null,
    incomplete_details: reason ? { reason } : null,
    instructions: null,
    max_output_tokens,
    metadata: {},
    model,
    output,
    parallel_tool_calls: true,
    previous_response_id: null,
    store,
    temperature: 1,
    text: { format: { type: 'text' } },
    tool_choice: 'auto',
    tools,
    top_p: 1,
    truncation: 'disabled',
    usage: {
      input_tokens: 100,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: 10,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: 110,
      ...usage,
    },
  };
}

function events(response) {
  const begun = { ...response, status: 'in_progress', incomplete_details: null, output: [], usage: null };
  return [
    { type: 'created', response: begun },
    { type: 'in_progress', response: begun },
    ...response.output.flatMap((item, output_index) => {
      const [empty, ...inner] = ITEM_EVENTS[item.type](item);
      return [
        { type: 'output_item.added', output_index, item: { ...item, ...empty } },
        ...inner.map((event) => ({ ...event, item_id: item.id, output_index })),
        { type: 'output_item.done', output_index, item },
      ];
    }),
    { type: response.status, response },
  ].map((event, sequence_number) => ({ ...event, type: `response.${event.type}`, sequence_number }));
}

/** The item's fields as it starts, then the events that fill it. */
const ITEM_EVENTS = {
  reasoning: ({ summary: [part] }) => [
    { summary: [], encrypted_content: undefined },
    ...[
      { type: 'reasoning_summary_part.added', part: { ...part, text: '' } },
      ...pieces(part.text).map((delta) => ({ type: 'reasoning_summary_text.delta', delta })),
      { type: 'reasoning_summary_text.done', text: part.text },
      { type: 'reasoning_summary_part.done', part },
    ].map((event) => ({ ...event, summary_index: 0 })),
  ],
  message({ content: [part] }) {
    const field = part.type === 'refusal' ? 'refusal' : 'text';
    return [
      { status: 'in_progress', content: [] },
      ...[
        { type: 'content_part.added', part: { ...part, [field]: '' } },
        ...pieces(part[field]).map((delta) => ({ type: `${part.type}.delta`, delta, logprobs: [] })),
        { type: `${part.type}.done`, [field]: part[field], logprobs: [] },
        { type: 'content_part.done', part },
      ].map((event) => ({ ...event, content_index: 0 })),
    ];
  },
  function_call: (call) => [
    { status: 'in_progress', arguments: '' },
    ...pieces(call.arguments).map((delta) => ({ type: 'function_call_arguments.delta', delta })),
    { type: 'function_call_arguments.done', name: call.name, arguments: call.arguments },
  ],
};
