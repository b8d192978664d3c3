import { encode } from 'gpt-tokenizer';
import { expect, onTestFinished, test } from 'vitest';
import { forOperator } from '../../../../src/ai/providers/gateway/complaint.ts';
import { testSettings } from '../../../support/basics.ts';
import { startBot } from '../../../support/bot.ts';
import { GATEWAY_KEY, toolResults, workspaceCalls } from '../../../support/gateway.ts';
import { PROFILES } from '../../../support/gateway-profiles.ts';
import { asEvents, chunkOf } from '../../../support/gateway-stream.ts';
import { startResponsesGateway } from '../../../support/responses-gateway.ts';
import { failing, ownGateway, SORRY } from './setup.ts';

const caps = ({ requests }) => requests.map(({ max_tokens }) => max_tokens);
const cut = (message) => ({ ...message, finish_reason: 'length' });

test("Gemini's 400 for a bad key gives way to the next key", async () => {
  const gemini = await ownGateway({ profile: PROFILES.gemini });
  const { say, lines } = await startBot({ ...gemini.env, AI_API_KEY: `sk-wrong-key,${GATEWAY_KEY}` });
  gemini.script('ok');
  expect(await say('ani', 'halo')).toBe('ok');
  expect(lines.join('\n')).toMatch(/does not accept the key.*key #1.*Please pass a valid API key/);
});

test('a filtered message does not silence the group', async () => {
  const { say, gateway } = await startBot();
  const blocked = { status: 200, body: { choices: [{ finish_reason: 'content_filter: PROHIBITED_CONTENT' }] } };
  gateway.otherwise = (request) => (JSON.stringify(request).includes('forbidden words') ? blocked : 'Halo!');
  await say('eka', 'forbidden words', { group: 'kelas', addressed: false });
  expect(await say('ani', 'halo', { group: 'kelas' })).toBe('Halo!');
});

test('a connection that drops in mid-reply is asked again', async () => {
  const { say, gateway } = await startBot();
  const respond = (response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(asEvents(chunkOf({ content: 'Half' })), () => response.destroy());
  gateway.script({ respond }, 'Whole.');
  expect(await say('ani', 'halo')).toBe('Whole.');
});

test('a model that asks for the Responses API gets it from then on', async () => {
  const elsewhere = failing(400, "To use function tools, use /v1/responses or set reasoning_effort to 'none'.");
  const openai = await startResponsesGateway({ elsewhere });
  onTestFinished(() => openai.close());
  const { say } = await startBot({ ...openai.env, AI_PROTOCOL: 'auto' });
  openai.otherwise = 'ok';
  expect([await say('ani', 'one'), await say('ani', 'two')]).toEqual(['ok', 'ok']);
  expect(openai.paths).toEqual(['/v1/chat/completions', '/v1/responses', '/v1/responses']);
});

test('a lower output cap is learned once', async () => {
  const { say, gateway } = await startBot();
  gateway.otherwise = ({ max_tokens }) => (max_tokens > 8192 ? failing(400, 'max_tokens must be <= 8192') : 'ok');
  expect([await say('ani', 'one'), await say('ani', 'two')]).toEqual(['ok', 'ok']);
  expect(caps(gateway)).toEqual([16_000, 8192, 8192]);
});

test("Groq's free tier is learned once, and a cut reply gets the rest of it", async () => {
  const { say, gateway } = await startBot();
  gateway.otherwise = (request) => {
    const requested = encode(JSON.stringify(request)).length + request.max_tokens;
    const message = `Request too large on tokens per minute (TPM): Limit 8000, Requested ${requested}`;
    if (requested > 8000) return failing(413, message, { code: 'rate_limit_exceeded' });
    return JSON.stringify(request).includes('an essay') && request.max_tokens < 3000
      ? cut({ content: 'Ha' })
      : 'Whole.';
  };
  expect([await say('ani', 'halo'), await say('ani', 'an essay')]).toEqual(['Whole.', 'Whole.']);
  expect(caps(gateway)).toEqual([16_000, 2000, 2000, expect.any(Number)]);
});

test('a cut text says so, and a cap spent on thinking is no outage', async () => {
  const { say, gateway, lines } = await startBot();
  gateway.script(cut({ content: 'It began in' }), cut({ content: '', reasoning_content: 'Hmm' }));
  expect(await say('ani', 'one')).toMatch(/^It began in…\n\n\(My answer was cut off/);
  expect(await say('ani', 'two')).toContain('too long for me to do in one go');
  expect(lines.join('\n')).toContain('AI_MAX_OUTPUT_TOKENS');
});

test('a cut call is not run even if it parses, and the third in a row ends the turn', async () => {
  const { say, gateway } = await startBot();
  gateway.otherwise = () => cut(workspaceCalls({ action: 'write', path: 'index.html', content: '<h1>Ha' }));
  expect(await say('ani', 'make a page')).toContain('it is not done');
  expect(toolResults(gateway.requests.at(-1))).toEqual(Array(2).fill(expect.stringContaining('cut off at 16000')));
});

test("the operator reads the provider's sentence, without the key or the member's words", async () => {
  const { say, gateway, lines } = await startBot();
  gateway.otherwise = failing(400, `Region blocked for ${GATEWAY_KEY} near rahasia keluarga`);
  expect(await say('ani', 'ini rahasia keluarga')).toBe(SORRY);
  expect(lines.join('\n')).toContain('"Region blocked for •••• near …"');
});

test.for([
  ["Bad input: 'rahasia'", "Bad input: '…'"],
  ['Flagged aku di rumah budi today', 'Flagged … today'],
  ["'max_tokens' is not allowed", "'max_tokens' is not allowed"],
])('%s is shown as %s', ([detail, shown]) => {
  const sent = 'Rahasia! Aku di rumah Budi, it is not far';
  expect(forOperator({ kind: 'rejected', detail }, sent, testSettings())).toBe(shown);
});
