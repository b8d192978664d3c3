import { expect, test } from 'vitest';
import { classify } from '../../../src/agent/backends/gateway/failure.ts';
import { parseReply } from '../../../src/agent/backends/gateway/reply.ts';
import { buildRequest } from '../../../src/agent/backends/gateway/request.ts';
import { Cooldowns, listRoutes } from '../../../src/agent/backends/gateway/routes.ts';
import { testSettings } from '../../support/basics.ts';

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
  ['stale-reasoning', 400, error('Corrupted thought signature.')],
  ['bad-reply', 400, error('Failed', { code: 'tool_use_failed', failed_generation: 'prompt is too long' })],
  ['no-model', 404, { error: 'model not found' }],
  ['no-model', 301, undefined],
  ['outage', 502, undefined],
  ['rate-limit', 200, error('Slow down', { code: 429 })],
  ['outage', 200, { choices: [error('Upstream died')] }],
  ['bad-reply', 200, { choices: [] }],
])('%s: %i %j', ([kind, status, body]) => {
  expect(classify({ status, retryAfter: null, body }, true).kind).toBe(kind);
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
  ['https://openrouter.ai/api/v1', 'anthropic/claude', ['session_id', 'cache_control']],
  ['https://openrouter.ai/api/v1', 'google/gemini', ['session_id']],
  ['https://example.com/v1', 'anthropic/claude', []],
])('caching hints for %s and %s: %j', ([AI_BASE_URL, AI_MODEL, hints]) => {
  const settings = testSettings({ AI_BASE_URL, AI_MODEL });
  const conversation = { prompt: () => ({ system: 's', messages: [] }), tools: [], steps: [], session: 'x' };
  const { body } = buildRequest(conversation, listRoutes(settings)[0], { share: 1, misfits: new Set() }, settings);
  expect(Object.keys(body)).toEqual(['model', 'messages', 'max_tokens', ...hints]);
});

test('a resting key goes last, and comes back', () => {
  const routes = listRoutes(testSettings({ AI_BASE_URL: 'http://127.0.0.1/v1', AI_API_KEY: 'a,b', AI_MODEL: 'm' }));
  const cooldowns = new Cooldowns();
  cooldowns.start(routes[0].ids.key, { failure: { kind: 'bad-key' }, notBefore: 1, until: 100 });
  expect(
    [cooldowns.best(routes, 99), cooldowns.best([routes[0]], 99), cooldowns.best(routes, 100)].map(({ key }) => key),
  ).toEqual(['b', 'a', 'a']);
});
