import { expect, onTestFinished, test, vi } from 'vitest';
import { classify } from '../../../../src/ai/providers/gateway/failure.ts';
import { askChat } from '../../../../src/ai/providers/gateway/protocols/chat.ts';
import { parseReply } from '../../../../src/ai/providers/gateway/reply.ts';
import { Cooldowns, listRoutes, protocolOf } from '../../../../src/ai/providers/gateway/routes.ts';
import { testSettings } from '../../../support/basics.ts';

const error = (message, more = {}) => ({ error: { message, ...more } });
const quota = (quotaId) => [
  error('You exceeded your current quota', { details: [{ violations: [{ quotaId }] }, { retryDelay: '36s' }] }),
];

test.for([
  ['rate-limit', 429, quota('GenerateRequestsPerMinutePerProjectPerModel')],
  ['daily-quota', 429, quota('GenerateRequestsPerDayPerProjectPerModel')],
  ['daily-quota', 429, error('Rate limit exceeded: free-models-per-day')],
  ['no-credit', 429, error('You exceeded your current quota', { code: 'insufficient_quota' })],
  ['no-credit', 402, error('Insufficient Balance')],
  ['too-long', 402, error('You requested up to 4096 tokens, but can only afford 1500')],
  ['bad-key', 400, [error('API key not valid', { details: [{ reason: 'API_KEY_INVALID' }] })]],
  ['rejected', 403, error('Your input was flagged', { metadata: { flagged_input: 'api key suspended' } })],
  ['rejected', 400, error('Bad value: "invalid_api_key insufficient_quota"')],
  ['too-long', 413, error('Request too large', { code: 'rate_limit_exceeded' })],
  ['too-long', 400, error('x', { code: 'context_length_exceeded' })],
  ['too-long', 400, error('x', { type: 'exceed_context_size_error' })],
  ['too-long', 400, [error('The input token count exceeds the maximum')]],
  ['too-long', 400, error('Provider returned error', { metadata: { raw: 'prompt is too long' } })],
  ['no-vision', 404, error('No endpoints found that support image input')],
  ['too-many-images', 400, error('Too many images provided. This model supports up to 5 images')],
  ['too-many-images', 400, error('At most 1 image(s) may be provided in one request.')],
  ['stale-reasoning', 400, error('Corrupted thought signature.')],
  ['bad-reply', 400, error('Failed', { code: 'tool_use_failed', failed_generation: 'prompt is too long' })],
  ['no-model', 404, { error: 'model not found' }],
  ['no-model', 400, error('foo/bar is not a valid model ID')],
  ['no-model', 400, error('Model Not Exist')],
  ['bad-address', 301, undefined],
  ['bad-address', 404, { detail: 'Not Found' }],
  ['bad-address', 200, '<!doctype html>'],
  ['bad-key', 400, [error('Please pass a valid API key', { status: 'INVALID_ARGUMENT' })]],
  ['bad-key', 400, { code: 'Client specified an invalid argument', error: 'Incorrect API key provided: xa***bc.' }],
  ['no-tools', 500, error('tools param requires --jinja flag')],
  ['no-tools', 404, error('No endpoints found that support tool use.')],
  ['no-tools', 400, error('registry.ollama.ai/library/gemma3:1b does not support tools')],
  ['no-tools', 400, error('`tool calling` is not supported with this model')],
  ['no-stream', 400, error('Your organization must be verified to stream this model.')],
  ['no-stream-options', 422, { detail: [{ loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted' }] }],
  ['no-cache-key', 400, error("anthropic does not support parameters: ['prompt_cache_key'], for model=claude")],
  ['collects-data', 404, error('No endpoints found matching your data policy (Free model training).')],
  [
    'wants-responses',
    400,
    error(
      "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    ),
  ],
  ['wants-responses', 404, error('This model is only supported in v1/responses and not in v1/chat/completions.')],
  ['outage', 502, undefined],
  ['rate-limit', 200, error('Slow down', { code: 429 })],
  ['outage', 200, { choices: [error('Upstream died')] }],
  ['bad-reply', 200, { choices: [] }],
])('%s: %i %j', ([kind, status, body]) => {
  expect(classify({ status, retryAfter: null, body }, true).kind).toBe(kind);
});

test.for([
  [{ window: 8000 }, 413, error('Request too large on tokens per minute (TPM): Limit 8000, Requested 19321')],
  [{ window: 4096 }, 400, error('the request exceeds the available context size', { n_ctx: 4096 })],
  [{ window: 32_768 }, 400, error("This model's maximum context length is 32,768 tokens.")],
  [{ window: 200_000 }, 400, error('prompt is too long: 210000 tokens > 200000 maximum')],
  [{ window: 4096 }, 422, { error: '`inputs` tokens + `max_new_tokens` must be <= 4096. Given: 3000' }],
  [{ output: 1500 }, 402, error('You requested up to 16000 tokens, but can only afford 1500')],
  [{ output: 8192 }, 400, error('max_tokens must be <= 8192')],
  [{ output: 8192 }, 400, error('`max_tokens` must be less than or equal to `8192`')],
  [{ output: 8192 }, 400, error('Invalid max_tokens value, the valid range of max_tokens is [1, 8192]')],
  [{ output: 8192 }, 400, error('max_tokens: 16000 > 8192, which is the maximum allowed')],
  [
    { output: 8192 },
    400,
    error('maxOutputTokens value of 16000 but the supported range is from 1 (inclusive) to 8193 (exclusive)'),
  ],
  [{ output: 4096 }, 400, error('max_tokens is too large: 16000. This model supports at most 4096 completion tokens')],
  [undefined, 429, error('Rate limit reached (TPM): Limit 8000, Used 5000, Requested 4000')],
])('the limit %j is read from %i %j', ([limit, status, body]) => {
  expect(classify({ status, retryAfter: null, body }, false).limit).toEqual(limit);
});

test.for([
  ['https://api.openai.com/v1', 'auto', ['responses', 'chat']],
  ['https://api.anthropic.com/v1', 'auto', ['anthropic', 'chat']],
  ['https://api.deepseek.com/anthropic', 'auto', ['anthropic', 'chat']],
  ['https://example.com/v1', 'anthropic', ['anthropic', 'chat']],
  ['https://api.openai.com/v1', 'chat', ['chat', 'chat']],
])('%s with AI_PROTOCOL=%s, then the fallback: %j', ([AI_BASE_URL, AI_PROTOCOL, protocols]) => {
  const settings = testSettings({
    AI_BASE_URL,
    AI_PROTOCOL,
    AI_MODEL: 'm',
    AI_FALLBACK_BASE_URL: 'http://127.0.0.1/v1',
  });
  expect(listRoutes(settings).map((route) => protocolOf(route))).toEqual(protocols);
});

test('the wait comes from the body or the header, and a long one is a quota', () => {
  const limited = (retryAfter, body) => classify({ status: 429, retryAfter, body }, false);
  expect([limited(null, quota('PerMinute')).waitMs, limited('2').waitMs, limited('3600').kind]).toEqual([
    36_000,
    2000,
    'daily-quota',
  ]);
});

test.for([
  undefined,
  {},
  { choices: [{ message: { content: null } }] },
  { choices: [{ message: { content: '<think>cut off' } }] },
  { choices: [{ message: { content: 'half' }, finish_reason: 'error' }] },
  { choices: [{ message: { content: 'half' }, error: { message: 'x' } }] },
])('%j is no reply', (body) => {
  expect(parseReply(body)).toBeUndefined();
});

test('calls get distinct ids and usable arguments', () => {
  const tool_calls = ['', { a: 1 }, '{"a', '[1]'].map((input) => ({
    id: 'same',
    function: { name: 'f', arguments: input },
  }));
  const { calls } = parseReply({ choices: [{ message: { tool_calls } }] });
  expect(calls.map(({ input }) => input)).toEqual([{}, { a: 1 }, undefined, undefined]);
  expect(new Set(calls.map(({ id }) => id)).size).toBe(4);
});

test.for([
  ['https://openrouter.ai/api/v1', 'anthropic/claude', ['provider', 'session_id', 'cache_control']],
  ['https://openrouter.ai/api/v1', 'google/gemini', ['provider', 'session_id']],
  ['https://example.com/v1', 'anthropic/claude', []],
  ['https://api.openai.com/v1', 'gpt', ['store']],
])('hints on caching and storing for %s and %s: %j', async ([AI_BASE_URL, AI_MODEL, hints]) => {
  const fetch = vi.fn(async () => Response.json({}));
  vi.stubGlobal('fetch', fetch);
  onTestFinished(() => void vi.unstubAllGlobals());
  const [route] = listRoutes(testSettings({ AI_BASE_URL, AI_MODEL }));
  const request = {
    prompt: { system: 's', messages: [] },
    tools: [],
    steps: [],
    session: 'x',
    outputTokens: 99,
    adjustments: new Set(),
  };
  await askChat(request, route, { silenceSeconds: 60, signal: new AbortController().signal });
  const fields = Object.keys(JSON.parse(fetch.mock.calls[0][1].body));
  expect(fields).toEqual(['model', 'messages', 'max_tokens', 'stream', 'stream_options', ...hints]);
});

test('a resting key goes last, and comes back', () => {
  const routes = listRoutes(testSettings({ AI_BASE_URL: 'http://127.0.0.1/v1', AI_API_KEY: 'a,b', AI_MODEL: 'm' }));
  const cooldowns = new Cooldowns();
  cooldowns.start(routes[0].ids.key, { failure: { kind: 'bad-key' }, at: 0, notBefore: 1, until: 100 });
  // As after a clock that was ahead has been set right.
  expect(cooldowns.of(routes[0], -1)).toBeUndefined();
  expect(
    [cooldowns.best(routes, 99), cooldowns.best([routes[0]], 99), cooldowns.best(routes, 100)].map(({ key }) => key),
  ).toEqual(['b', 'a', 'a']);
});
