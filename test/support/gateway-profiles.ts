/** How providers are documented or reported to behave. None of this was recorded from the real services. */

const USAGE = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
const unknownKey = (object, known) => Object.keys(object).find((key) => !known.includes(key));
const assistants = ({ messages }) => messages.filter(({ role }) => role === 'assistant');
const callers = (request) => assistants(request).filter(({ tool_calls }) => tool_calls);
const hasImage = ({ messages }) => messages.some(({ content }) => Array.isArray(content));
const completion = (message, usage = USAGE) => ({ choices: [{ message, finish_reason: 'stop' }], usage });
const withCalls = (message, change) => ({ ...message, tool_calls: message.tool_calls?.map(change) });

/** Refuses every field beyond the standard ones and these. */
function onlyKnown(request, { top = ['max_tokens'], message = [], call = [] } = {}) {
  const key = [
    unknownKey(request, ['model', 'messages', 'tools', 'stream', 'stream_options', ...top]),
    ...request.messages.map((each) => unknownKey(each, ['role', 'content', 'tool_calls', 'tool_call_id', ...message])),
    ...callers(request).flatMap(({ tool_calls }) =>
      tool_calls.map((each) => unknownKey(each, ['id', 'type', 'function', ...call])),
    ),
  ].find(Boolean);
  return key && `property '${key}' is unsupported`;
}

const signature = (thought_signature) => ({ extra_content: { google: { thought_signature } } });
const DETAILS = [
  { type: 'reasoning.text', text: 'first' },
  { type: 'reasoning.encrypted', data: 'second' },
];

export const PROFILES = {
  openai: {
    refuse: (request) => onlyKnown(request, { message: ['annotations'] }),
    reply: (message) => completion({ ...message, refusal: null, annotations: [] }),
  },
  'openai-reasoning': {
    refuse: (request) =>
      request.max_tokens
        ? "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        : onlyKnown(request, { top: ['max_completion_tokens'] }),
  },
  gemini: {
    wrapError: (body) => [body],
    badKey: [400, [{ error: { code: 400, message: 'Please pass a valid API key', status: 'INVALID_ARGUMENT' } }]],
    wholeCalls: true,
    refuse(request) {
      const signatures = callers(request).map(
        ({ tool_calls }) => tool_calls[0].extra_content?.google.thought_signature,
      );
      if (signatures.includes(undefined)) return 'Function call is missing a thought_signature in functionCall parts.';
      if (signatures.some((each) => !['signed', 'skip_thought_signature_validator'].includes(each)))
        return 'Corrupted thought signature.';
      return onlyKnown(request, { call: ['extra_content'] });
    },
    reply: (message) =>
      completion(withCalls(message, (call, index) => ({ ...call, id: '', ...(index === 0 && signature('signed')) }))),
  },
  openrouter: {
    refuse: (request) =>
      callers(request).some(
        ({ reasoning_details = DETAILS }) => JSON.stringify(reasoning_details) !== JSON.stringify(DETAILS),
      )
        ? 'reasoning_details were altered'
        : onlyKnown(request, { message: ['reasoning', 'reasoning_details'], call: ['index'] }),
    reply: (message) =>
      completion({
        ...withCalls(message, (call, index) => ({ ...call, index })),
        reasoning: 'first',
        reasoning_details: DETAILS,
      }),
  },
  groq: {
    refuse: (request) => onlyKnown(request) ?? (hasImage(request) && 'messages[1].content must be a string'),
  },
  deepseek: {
    refuse(request) {
      if (hasImage(request)) return 'Failed to deserialize the JSON body: unknown variant `image_url`, expected `text`';
      if (
        callers(request).length > 0 &&
        assistants(request).some(({ reasoning_content }) => reasoning_content === undefined)
      )
        return 'The `reasoning_content` in the thinking mode must be passed back to the API.';
      return onlyKnown(request, { message: ['reasoning_content'] });
    },
    reply: (message) => completion({ ...message, content: message.content ?? '', reasoning_content: 'pondering' }),
  },
  'old-proxy': {
    refuse: (request) => request.stream_options && 'Unrecognized request argument supplied: stream_options',
    neverStreams: true,
  },
  ollama: {
    refuse: (request) => onlyKnown(request, { message: ['reasoning'] }),
    reply: (message) => completion({ ...message, reasoning: 'musing' }, null),
  },
  'llama.cpp': {
    refuse: (request) => onlyKnown(request),
    reply: (message) =>
      completion({
        ...withCalls(message, ({ function: called }) => ({
          function: { ...called, arguments: JSON.parse(called.arguments) },
        })),
        content: `<think>hmm</think>${message.content ?? ''}`,
      }),
  },
};
