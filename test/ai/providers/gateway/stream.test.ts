import { afterEach, expect, test, vi } from 'vitest';
import { boundedFetch, failureOf } from '../../../../src/ai/providers/gateway/client.ts';
import { readChatStream } from '../../../../src/ai/providers/gateway/protocols/chat-stream.ts';
import { parseReply, reportedUsage } from '../../../../src/ai/providers/gateway/reply.ts';
import { billedTokens } from '../../../../src/ai/token-budgets.ts';
import { asEvents, chunkOf } from '../../../support/gateway-stream.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const byteByByte = (text) => [...Buffer.from(text)].map((byte) => Uint8Array.of(byte));
const read = (text) => readChatStream(byteByByte(text));
const replyOf = async (...deltas) => parseReply(await read(asEvents(...deltas.map((each) => chunkOf(each)), '[DONE]')));
const piece = (name, input, more) => ({ tool_calls: [{ ...more, function: { name, arguments: input } }] });

test('text survives any split, CRLF, comments and a missing last blank line', async () => {
  const events = `: hi\n\n${asEvents(chunkOf({ content: 'Halo 🐱' }), chunkOf({ content: ' é' }, 'stop'))}`;
  expect(parseReply(await read(events.trimEnd().replaceAll('\n', '\r\n'))).text).toBe('Halo 🐱 é');
});

test.for([
  [
    'interleaved',
    [
      piece('f', '{"a"', { index: 0 }),
      piece('f', '{"a"', { index: 1 }),
      piece(null, ':1}', { index: 0 }),
      piece(null, ':2}', { index: 1 }),
    ],
  ],
  ['without index or id', [piece('f', '{"a"'), piece(null, ':1}'), piece('f', '{"a":2}', { id: '' })]],
  ['under one index', [piece('f', '{"a":1}', { index: 0 }), piece('f', '{"a":2}', { index: 0 })]],
  [
    'that repeat their name',
    [piece('f', '{"a":', { id: 'x' }), piece('f', '1}', { id: 'x' }), piece('f', { a: 2 }, { id: 'y' })],
  ],
])('calls %s', async ([, deltas]) => {
  expect((await replyOf(...deltas)).calls).toMatchObject([
    { name: 'f', input: { a: 1 } },
    { name: 'f', input: { a: 2 } },
  ]);
});

test('a signed thought is joined again', async () => {
  const thought = (more) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
  const { state } = await replyOf(thought({ text: 'a' }), thought({ text: 'b' }), thought({ signature: 's' }), {
    content: 'x',
  });
  expect(state.reasoning_details).toEqual([{ type: 'reasoning.text', index: 0, text: 'ab', signature: 's' }]);
});

test.for(['', 'data: {"choi', asEvents('{"choi', '[DONE]')])('a stream that ends in %j is not whole', async (end) => {
  const failure = await read(asEvents(chunkOf({ content: 'half' })) + end).catch(failureOf);
  expect(failure.kind).toBe('outage');
});

test.for([asEvents({ error: { message: 'Busy' } }, '[DONE]'), 'event: error\ndata: {"message":"Busy"}\n\n'])(
  'an error inside a stream voids the text before it: %j',
  async (end) => {
    const body = await read(asEvents(chunkOf({ content: 'half' })) + end);
    expect([parseReply(body), body.error]).toEqual([undefined, { message: 'Busy' }]);
  },
);

test.for([
  ['pieces', 'data: {}\n\n', 9, undefined],
  ['pieces', 'data: {}\n\n', 11, 'timeout'],
  ['keep-alives', ': PROCESSING\n\n', 1, undefined],
  ['keep-alives', ': PROCESSING\n\n', 9, 'timeout'],
])('with 10 s of patience, twenty %s (%j) %i s apart end in: %s', async ([, text, gap, kind]) => {
  vi.useFakeTimers();
  vi.stubGlobal('fetch', async (_, { signal }) => {
    const start = (controller) => {
      const timers = Array.from({ length: 21 }, (_, n) =>
        setTimeout(() => (n < 20 ? controller.enqueue(Buffer.from(text)) : controller.close()), n * gap * 1000),
      );
      stop = () => timers.forEach(clearTimeout);
      signal.onabort = () => [stop(), controller.error(signal.reason)];
    };
    let stop;
    return new Response(new ReadableStream({ start, cancel: () => stop() }));
  });
  const response = await boundedFetch({ silenceSeconds: 10, signal: new AbortController().signal })('http://127.0.0.1');
  const ending = response.text().then(() => ({}), failureOf);
  await vi.runAllTimersAsync();
  expect((await ending).kind).toBe(kind);
});

test.for([
  [{ prompt_tokens_details: { cached_tokens: 900 } }, 200],
  [{ prompt_cache_hit_tokens: 900 }, 200],
  [{ prompt_tokens_details: { cache_write_tokens: 1000 } }, 1260],
  [{ total_tokens: 1500, prompt_tokens_details: null }, 1500],
])('1,000 tokens in and 10 out with %j weigh %i', ([more, tokens]) => {
  expect(billedTokens(reportedUsage({ usage: { prompt_tokens: 1000, completion_tokens: 10, ...more } }))).toBe(tokens);
});
