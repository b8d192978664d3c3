export const asEvents = (...chunks) =>
  chunks.map((chunk) => `data: ${typeof chunk === 'string' ? chunk : JSON.stringify(chunk)}\n\n`).join('');

export const chunkOf = (delta, finish_reason = null) => ({
  id: 'chatcmpl-fake',
  object: 'chat.completion.chunk',
  created: 1,
  model: 'fake-model',
  choices: [{ index: 0, delta, finish_reason }],
});

const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

/** A completion as OpenAI streams it. `wholeCalls` sends each call in one piece and without an index, as Gemini has. */
export function toChunks({ choices: [{ message, finish_reason }], usage }, { wholeCalls, withUsage }) {
  const { role, tool_calls = [], ...fields } = message;
  const pieces = Object.entries(fields).flatMap(([key, value]) =>
    (typeof value === 'string' ? halves(value) : [value]).map((piece) => ({ [key]: piece })),
  );
  const calls = tool_calls.flatMap((call, index) => {
    if (wholeCalls) return [call];
    const { name, arguments: input } = call.function;
    return [
      { ...call, index, function: { name, arguments: '' } },
      ...(typeof input === 'string' ? halves(input) : [input]).map((piece) => ({
        index,
        function: { arguments: piece },
      })),
    ];
  });
  return [
    ...[{ role }, ...pieces, ...calls.map((call) => ({ tool_calls: [call] }))].map((delta) => chunkOf(delta)),
    chunkOf({}, finish_reason),
    ...(withUsage && usage ? [{ ...chunkOf({}), choices: [], usage }] : []),
  ];
}
