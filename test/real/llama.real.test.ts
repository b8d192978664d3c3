import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { freePort } from '../support/basics.ts';
import { startBot } from '../support/bot.ts';
import { toolResults } from '../support/gateway.ts';
import { requireTool, startServer, startTap } from './servers.ts';

const WITH_TOOLS = ['--jinja', '--chat-template-file', fileURLToPath(new URL('tools.jinja', import.meta.url))];

/** The whole bot in front of llama.cpp's server, which always takes the likeliest token. */
async function startWithLlama(context, flags, amend) {
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const model = ['--model', requireTool(context, 'TEST_MODEL'), '--temp', '0', '--seed', '1', '--ctx-size', '8192'];
  const serving = ['--host', '127.0.0.1', '--port', port, '--offline', '--parallel', '1', '--threads', '1'];
  await startServer(requireTool(context, 'TEST_LLAMA_SERVER'), [...model, ...serving, ...flags], `${origin}/health`);
  const { url, exchanges } = await startTap(origin, amend);
  const bot = await startBot({
    AI_BASE_URL: `${url}/v1`,
    AI_API_KEY: '',
    AI_MODEL: 'smollm2',
    AI_REQUEST_SECONDS: '300',
    AI_TURN_SECONDS: '500',
  });
  return { ...bot, exchanges };
}

const chunksOf = ({ reply }) => [...reply.matchAll(/^data: (\{.*)$/gm)].map(([, data]) => JSON.parse(data));
const deltasOf = (exchange) => chunksOf(exchange).flatMap(({ choices }) => choices.map(({ delta }) => delta));

// A model this small neither calls a tool unaided nor stops reliably, so the server's grammar decides the shape of
// each reply. The words are the model's own.
const WORDS = '[a-z ]{10,20}';
const sentence = () => ({ tool_choice: 'none', grammar: 'root ::= [A-Z] [a-z]{1,9} (" " [a-z]{1,9}){3,6} "."' });

/** `<jupyter_code>`, with which tools.jinja opens a call. */
const CALL_TOKEN = 13;
const END_TOKEN = 2;

function forcedCall(properties) {
  const narrowed = { name: 'workspace', parameters: { type: 'object', properties, required: Object.keys(properties) } };
  return {
    tools: [{ type: 'function', function: narrowed }],
    tool_choice: 'required',
    // `required` still allows any text before the call, and more calls after it.
    logit_bias: [
      [CALL_TOKEN, 100],
      [END_TOKEN, 200],
    ],
    max_tokens: 100,
  };
}

test('an answer is streamed into the chat, with the tools as the bot declares them', async (context) => {
  const { say, exchanges, lines } = await startWithLlama(context, WITH_TOOLS, sentence);
  const answer = await say('ani', 'What is the capital of France?');
  expect(exchanges, lines.join('\n')).toMatchObject([{ status: 200, request: { stream: true } }]);
  const pieces = deltasOf(exchanges[0]).flatMap(({ content }) => content || []);
  expect(pieces.length).toBeGreaterThan(3);
  expect(answer).toBe(pieces.join(''));
});

test('a streamed tool call ends as a file on disk', async (context) => {
  const write = {
    action: { const: 'write' },
    path: { const: 'note.txt' },
    content: { type: 'string', pattern: `^${WORDS}$` },
  };
  const { say, home, exchanges, lines } = await startWithLlama(context, WITH_TOOLS, (request) =>
    toolResults(request).length === 0 ? forcedCall(write) : { ...sentence(), tools: [] },
  );
  const [, id] = /id: (\w+)/.exec(await say('ani', '/ws new notes'));
  const answer = await say('ani', 'Write a greeting to note.txt');
  expect(
    exchanges.map(({ status }) => status),
    lines.join('\n'),
  ).toEqual([200, 200]);
  const pieces = deltasOf(exchanges[0]).flatMap(({ tool_calls }) => tool_calls ?? []);
  expect(pieces.length).toBeGreaterThan(3);
  const { content } = JSON.parse(pieces.map((piece) => piece.function.arguments ?? '').join(''));
  expect(content).toMatch(new RegExp(`^${WORDS}$`));
  expect(readFileSync(join(home.workspaces, id, 'note.txt'), 'utf8')).toBe(content);
  expect(exchanges[1].request.messages.at(-1)).toMatchObject({ role: 'tool', tool_call_id: pieces[0].id });
  expect(answer).toContain(
    deltasOf(exchanges[1])
      .map((delta) => delta.content ?? '')
      .join(''),
  );
});

test('a context too small for any request is named to the operator', async (context) => {
  const { say, exchanges, lines } = await startWithLlama(context, [...WITH_TOOLS, '--ctx-size', '256']);
  expect(await say('ani', 'Hello')).toMatch(/^Sorry/);
  expect(exchanges[0]).toMatchObject({ status: 400, reply: expect.stringContaining('exceed_context_size_error') });
  expect(lines.join('\n')).toMatch(/a larger context.*exceeds the available context size/);
});

test('a server without tool support is named to the operator, and not asked again', async (context) => {
  const { say, exchanges, lines } = await startWithLlama(context, ['--no-jinja']);
  expect(await say('ani', 'Hello')).toMatch(/^Sorry/);
  expect(exchanges.map(({ status }) => status)).toEqual([500]);
  expect(lines.join('\n')).toMatch(/does not support tool calling.*requires --jinja flag/);
});
