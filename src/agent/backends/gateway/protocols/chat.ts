import type { Image } from '../../../toolbox.ts';
import { boundedFetch, parseJson } from '../client.ts';
import { parseReply, reportedUsage } from '../reply.ts';
import type { Route } from '../routes.ts';
import type { Step } from '../transcript.ts';
import { type ModelRequest, OPENED, type Protocol, UNSEEN } from './protocol.ts';

const SIGNATURE_STAND_IN = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } };
const LONE_SURROGATE = /\p{Cs}/gu;
const CACHE = { cache_control: { type: 'ephemeral' } };

/** OpenAI's chat completions, which nearly every service speaks, each in its own way. */
export const askChat: Protocol = async (request, route, patience) => {
  const response = await boundedFetch(patience)(`${route.url}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(route.key && { authorization: `Bearer ${route.key}` }) },
    body: JSON.stringify(writeBody(request, route)),
  });
  const body = parseJson(await response.text());
  const usage = reportedUsage(body);
  const reply = response.ok ? parseReply(body) : undefined;
  if (reply) return { usage, reply, isCut: false };
  return { usage, answer: { status: response.status, retryAfter: response.headers.get('retry-after'), body } };
};

function writeBody({ prompt, steps, tools, outputTokens, misfits, session }: ModelRequest, route: Route): object {
  const isBlind = misfits.has('no-vision');
  const user = (text: string, images: readonly Image[] = []): object => {
    if (images.length === 0) return { role: 'user', content: text };
    if (isBlind) return { role: 'user', content: `${UNSEEN}\n${text}` };
    return { role: 'user', content: [{ type: 'text', text }, ...images.map(imagePart)] };
  };
  const assistant = { role: 'assistant', ...(misfits.has('reasoning-content') && { reasoning_content: '' }) };
  const writeStep = ({ origin, state, text, calls, images }: Step): object[] => {
    const isOwn = origin === route.ids.model && !misfits.has('stale-reasoning');
    const tool_calls = calls.map((call, index) => ({
      ...(index === 0 && misfits.has('thought-signature') && SIGNATURE_STAND_IN),
      ...(isOwn && call.state),
      id: call.id,
      type: 'function',
      function: { name: call.name, arguments: JSON.stringify(call.input ?? {}) },
    }));
    return [
      { ...assistant, ...(isOwn && withoutNulls(state)), role: 'assistant', content: text || null, tool_calls },
      ...calls.map(({ id, result }) => ({
        role: 'tool',
        tool_call_id: id,
        content: result.replace(LONE_SURROGATE, '\uFFFD') || '(empty)',
      })),
      // Providers take no image in a tool message, and nothing between a call and its result.
      ...(images.length > 0 ? [user(OPENED, images)] : []),
    ];
  };

  const isOpenRouter = new URL(route.url).hostname === 'openrouter.ai';
  const needsCacheHint = isOpenRouter && route.model.startsWith('anthropic/');
  return {
    model: route.model,
    messages: [
      { role: 'system', content: needsCacheHint ? [{ type: 'text', text: prompt.system, ...CACHE }] : prompt.system },
      ...prompt.messages.map(({ role, text, images }) =>
        role === 'user' ? user(text, images) : { ...assistant, content: text },
      ),
      ...steps.flatMap(writeStep),
    ],
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
    [misfits.has('max-completion-tokens') ? 'max_completion_tokens' : 'max_tokens']: outputTokens,
    ...(isOpenRouter && { session_id: session }),
    ...(needsCacheHint && CACHE),
  };
}

function imagePart({ mime, bytes }: Image): object {
  return { type: 'image_url', image_url: { url: `data:${mime};base64,${bytes.toString('base64')}` } };
}

function withoutNulls(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
