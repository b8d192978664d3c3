import { once } from 'node:events';
import { createServer } from 'node:http';
import { encode } from 'gpt-tokenizer';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startBot } from '../../../support/bot.ts';
import { toolResults, workspaceCalls } from '../../../support/gateway.ts';
import { startLinkedBot } from '../../../support/linked-bot.ts';
import { asFallback, failing, ownGateway, SORRY } from './setup.ts';

const limited = (seconds) => ({ ...failing(429, 'Slow down'), headers: { 'retry-after': seconds } });
const models = ({ requests }) => requests.map(({ model }) => model).join('');

test('a short rate limit is waited out, but not past the deadline', async () => {
  const { say, gateway } = await startBot({ AI_TURN_SECONDS: '30' });
  gateway.script(limited('0.3'), 'ok', limited('50'));
  expect([await say('ani', 'one'), await say('ani', 'two'), await say('ani', 'three')]).toEqual(['ok', SORRY, SORRY]);
  expect(gateway.requests).toHaveLength(3);
});

test("a spent quota rests a model, and one member's rejected message does not", async () => {
  const { say, gateway, lines } = await startBot({ AI_MODEL: 'a,b' });
  gateway.script(failing(403, 'Flagged: my secret'), failing(400, 'Bad: my secret'), failing(429, 'Requests per day'));
  gateway.otherwise = 'ok';
  expect([await say('eka', 'my secret'), await say('ani', 'hi'), await say('budi', 'hi')]).toEqual([SORRY, 'ok', 'ok']);
  expect(models(gateway)).toBe('ababb');
  expect(lines.join('\n')).not.toContain('my secret');
});

test('an only key works again as soon as the provider does, and an empty reply is asked for again', async () => {
  const { say, gateway } = await startBot();
  gateway.script(failing(401, 'No'), { content: '' }, failing(503, 'Busy'), 'ok');
  expect([await say('ani', 'one'), await say('ani', 'two')]).toEqual([SORRY, 'ok']);
});

test('an overflow shrinks the prompt and the output cap, for that turn only', async () => {
  const { say, gateway } = await startBot({ AI_CONTEXT_TOKENS: '16000' });
  gateway.script(failing(413, 'Request too large', { code: 'rate_limit_exceeded' }), 'ok', 'ok');
  await say('ani', 'panjang sekali '.repeat(1000));
  await say('ani', 'lagi');
  expect(gateway.requests.map(({ max_tokens }) => max_tokens)).toEqual([16_000, 8000, 16_000]);
  const [long, short] = gateway.requests.map(({ messages }) => messages[1].content.length);
  expect(short).toBeLessThan(long * 0.7);
});

test('a long turn stays within AI_CONTEXT_TOKENS, with every call listed and the newest result whole', async () => {
  const { say, gateway } = await startBot({ AI_CONTEXT_TOKENS: '6000' });
  const files = [1, 2, 3, 4, 5].flatMap((n) => [
    workspaceCalls({ action: 'write', path: `${n}.txt`, content: `${'lorem ipsum dolor, 12; '.repeat(150)}end${n}` }),
    workspaceCalls({ action: 'read', path: `${n}.txt` }),
  ]);
  gateway.script(workspaceCalls({ action: 'new', name: 'demo' }), ...files, 'ok');
  expect(await say('ani', 'go')).toBe('ok');
  for (const request of gateway.requests) expect(encode(JSON.stringify(request)).length).toBeLessThan(6000);
  const results = toolResults(gateway.requests.at(-1));
  expect(results).toHaveLength(11);
  expect(results[2]).toContain('left out');
  expect(results[10]).toContain('end5');
});

test.for([
  ['stalls', (response) => response.writeHead(200).write('{"choices":')],
  ['is huge', (response) => response.end(JSON.stringify({ choices: [{ message: { content: 'x'.repeat(5e6) } }] }))],
  ['redirects', (response, location) => response.writeHead(307, { location }).end()],
])('an answer that %s gives way to the fallback', async ([, respond]) => {
  const [fallback, elsewhere] = [await ownGateway(), await ownGateway()];
  const server = createServer((_, response) =>
    respond(response, `${elsewhere.env.AI_BASE_URL}/chat/completions`),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { say } = await startBot({
    AI_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    AI_REQUEST_SECONDS: '2',
    ...asFallback(fallback),
  });
  fallback.script('ok');
  expect(await say('ani', 'halo')).toBe('ok');
  expect(elsewhere.headers).toEqual([]);
});

test("a gateway without a key gets none: not the other gateway's, nor one from the environment", async () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-foreign');
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-secret: foreign');
  onTestFinished(() => void vi.unstubAllEnvs());
  const local = await ownGateway({ key: '' });
  const { say, gateway } = await startBot(asFallback(local));
  gateway.script(failing(401, 'No'));
  local.script('ok');
  expect(await say('ani', 'halo')).toBe('ok');
  expect(JSON.stringify(local.headers)).not.toMatch(/authorization|foreign/);
});

test('an owner who has never written is told once, in private, and again only after a recovery', async () => {
  const { wa, ani, budi, kelas, gateway, sql } = await startLinkedBot(({ ani }) => ({
    OWNER_NUMBERS: ani.phone,
    WHO_MAY_USE: 'everyone',
  }));
  const alerts = () => sql("SELECT 1 FROM messages WHERE text LIKE '%my AI is failing%'").length;
  const turn = async (step) => {
    gateway.otherwise = step;
    await wa.say(budi, kelas, 'haikaru, halo');
    return (await wa.nextSent((sent) => sent.text && !sent.to)).text;
  };
  expect([await turn(failing(402, 'Pay')), await turn(failing(402, 'Pay')), alerts()]).toEqual([SORRY, SORRY, 1]);
  expect(await wa.nextSent((sent) => sent.to)).toMatchObject({
    to: ani,
    text: expect.stringContaining('credit has run out'),
  });

  expect(await turn('ok')).toBe('ok');
  for (let i = 0; i < 3; i++) await turn(failing(400, 'Odd'));
  expect(alerts()).toBe(1);
  sql('UPDATE ai_outage SET since = since - 300000');
  await turn(failing(400, 'Odd'));
  expect(alerts()).toBe(2);
});

test('a 503 that lasts three seconds does not lose the answer', async () => {
  const { say, gateway } = await startBot();
  let since;
  gateway.otherwise = () => {
    since ??= Date.now();
    return Date.now() - since < 3500 ? failing(503, 'This model is currently experiencing high demand.') : 'ok';
  };
  expect(await say('ani', 'halo')).toBe('ok');
});
