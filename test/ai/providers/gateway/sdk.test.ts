import { describe, expect, onTestFinished, test } from 'vitest';
import { failureOf } from '../../../../src/ai/providers/gateway/client.ts';
import { classify } from '../../../../src/ai/providers/gateway/failure.ts';
import { askAnthropic } from '../../../../src/ai/providers/gateway/protocols/anthropic.ts';
import { askResponses } from '../../../../src/ai/providers/gateway/protocols/responses.ts';
import { startAnthropicGateway } from '../../../support/anthropic-gateway.ts';
import { workspaceCalls } from '../../../support/gateway.ts';
import { startResponsesGateway } from '../../../support/responses-gateway.ts';

const PROTOCOLS = {
  responses: [askResponses, startResponsesGateway],
  anthropic: [askAnthropic, startAnthropicGateway],
};

/** One exchange with a service that answers with `step`. */
async function ask(protocol, step, { text = 'halo', silenceSeconds = 60 } = {}) {
  const [send, start] = PROTOCOLS[protocol];
  const gateway = await start();
  onTestFinished(async () => {
    await gateway.close();
    expect(gateway.violations).toEqual([]);
  });
  gateway.script(step);
  const { AI_BASE_URL: url, AI_API_KEY: key, AI_MODEL: model } = gateway.env;
  const prompt = { system: 'Be kind.', messages: [{ role: 'user', text }] };
  const outcome = await send(
    { prompt, steps: [], tools: [], outputTokens: 1000, adjustments: new Set(), session: 'session' },
    { url, key, model, ids: { model } },
    { silenceSeconds, signal: new AbortController().signal },
  ).catch((error) => ({ failure: failureOf(error) }));
  return outcome.answer ? { ...outcome, failure: classify(outcome.answer, false) } : outcome;
}

const claudeError = (type, message) => ({ type: 'error', error: { type, message } });
const openaiError = (code, message) => ({ error: { type: 'invalid_request_error', code, message, param: null } });

test.for([
  ['anthropic', 401, claudeError('authentication_error', 'invalid x-api-key'), 'bad-key'],
  ['anthropic', 404, claudeError('not_found_error', 'model: claude-2'), 'no-model'],
  ['anthropic', 400, claudeError('invalid_request_error', 'Your credit balance is too low to access it.'), 'no-credit'],
  ['anthropic', 529, claudeError('overloaded_error', 'Overloaded'), 'outage'],
  ['anthropic', 400, claudeError('invalid_request_error', 'prompt is too long: 210000 tokens > 200000'), 'too-long'],
  ['responses', 401, openaiError('invalid_api_key', 'Incorrect API key provided'), 'bad-key'],
  ['responses', 404, openaiError('model_not_found', 'The model does not exist'), 'no-model'],
  ['responses', 429, openaiError('insufficient_quota', 'You exceeded your current quota'), 'no-credit'],
  ['responses', 400, openaiError('context_length_exceeded', 'Your input exceeds the context window'), 'too-long'],
  ['responses', 200, { error: { code: 503, message: 'Upstream is down' } }, 'outage'],
])('%s: a %i before the stream is told apart (%#)', async ([protocol, status, body, kind]) => {
  expect((await ask(protocol, { status, body })).failure.kind).toBe(kind);
});

test.for([
  ['anthropic', 'max_tokens: 16000 > 8192, which is the maximum allowed number of output tokens', { output: 8192 }],
  ['anthropic', 'prompt is too long: 210000 tokens > 200000 maximum', { window: 200_000 }],
  ['responses', "Invalid 'max_output_tokens': integer above maximum value. Expected a value <= 4096", { output: 4096 }],
])('%s: the limit is read from "%s"', async ([protocol, message, limit]) => {
  const { failure } = await ask(protocol, { status: 400, body: claudeError('invalid_request_error', message) });
  expect(failure).toMatchObject({ kind: 'too-long', limit });
});

const openaiEvent = (code, message) => ({ type: 'error', sequence_number: 9, ...openaiError(code, message) });
const openaiFailure = (code, message) => ({
  type: 'response.failed',
  sequence_number: 9,
  response: { error: { code, message } },
});

describe.for([0, 5])('an error after %i events', (after) => {
  test.for([
    ['anthropic', claudeError('overloaded_error', 'Overloaded'), 'outage'],
    ['anthropic', claudeError('rate_limit_error', 'Slow down'), 'rate-limit'],
    ['anthropic', claudeError('invalid_request_error', 'Output blocked by content filtering policy'), 'rejected'],
    ['anthropic', { type: 'content_block_delta', delta: 'private words' }, 'bad-reply'],
    ['responses', openaiEvent('insufficient_quota', 'You exceeded your current quota'), 'no-credit'],
    ['responses', openaiEvent('context_length_exceeded', 'Your input exceeds the context window'), 'too-long'],
    ['responses', openaiFailure('server_error', 'An error occurred'), 'outage'],
    ['responses', openaiFailure('rate_limit_exceeded', 'Rate limit reached'), 'rate-limit'],
    ['responses', { type: 'response.output_text.delta', delta: ['private words'] }, 'bad-reply'],
  ])('%s (%#)', async ([protocol, event, kind]) => {
    const { failure } = await ask(protocol, { content: 'Half a thought', breakOff: { after, event } });
    expect(failure.kind).toBe(kind);
    expect(failure.detail ?? '').not.toContain('private words');
  });
});

describe.for(Object.keys(PROTOCOLS))('%s', (protocol) => {
  test('Retry-After is kept, and a redirect is not followed', async () => {
    const limited = { status: 429, headers: { 'retry-after': '7' }, body: claudeError('rate_limit_error', 'Slow') };
    expect((await ask(protocol, limited)).failure).toMatchObject({ kind: 'rate-limit', waitMs: 7000 });
    expect((await ask(protocol, { status: 307, headers: { location: '/v2' }, body: {} })).answer.status).toBe(307);
  });

  test('a stream that ends early or falls silent gives no reply', async () => {
    const content = 'Half a thought';
    expect((await ask(protocol, { content, breakOff: { after: 5 } })).failure.kind).toBe('outage');
    const silent = await ask(protocol, { content, breakOff: { after: 5, hang: true } }, { silenceSeconds: 0.1 });
    expect(silent.failure.kind).toBe('timeout');
  });

  test('a reply of over 8 MB is given up', async () => {
    const text = 'x'.repeat(8 * 1024 * 1024 + 1);
    const event =
      protocol === 'anthropic'
        ? { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }
        : { type: 'response.output_text.delta', item_id: 'msg', delta: text };
    const { failure } = await ask(protocol, { content: 'x', breakOff: { after: 4, event, hang: true } });
    expect(failure).toMatchObject({ kind: 'bad-reply', detail: '> 8388608 characters' });
  });

  test('a call that is cut has no input, and the one before it has', async () => {
    const cut = '{"action":"wri';
    const outcome = await ask(protocol, { ...workspaceCalls({ action: 'list' }, cut), finish_reason: 'length' });
    expect(outcome.isCut).toBe(true);
    expect(outcome.reply.calls.map(({ input }) => input)).toEqual([{ action: 'list' }, undefined]);
  });

  test('usage counts what was read from the cache and written to it as input', async () => {
    const usage =
      protocol === 'anthropic'
        ? { input_tokens: 100, cache_read_input_tokens: 3000, cache_creation_input_tokens: 400 }
        : { input_tokens: 3500, input_tokens_details: { cached_tokens: 3000, cache_write_tokens: 400 } };
    const outcome = await ask(protocol, { content: 'Hi.', usage });
    expect(outcome.usage).toEqual({ input: 3500, cached: 3000, cacheWrite: 400, output: 10 });
  });

  test.for([' ', 'half \ud83d'])('the text %j is sent in a form that the service takes', async (text) => {
    expect((await ask(protocol, 'Hi.', { text })).reply.text).toBe('Hi.');
  });
});
