import type { Image } from '../../../../chat/actions/action.ts';
import { boundedFetch, isEventStream, parseJson } from '../client.ts';
import { finishReason, parseReply, reportedUsage } from '../reply.ts';
import type { Route } from '../routes.ts';
import type { Step } from '../transcript.ts';
import { readChatStream } from './chat-stream.ts';
import { type ModelRequest, OPENED, type Protocol, UNSEEN } from './protocol.ts';

const SIGNATURE_STAND_IN = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } };
const LONE_SURROGATE = /\p{Cs}/gu;
const CACHE = { cache_control: { type: 'ephemeral' } };
const CUT = /^(length|max_tokens|model_length)$/i;
const FILTERED = /content_filter|safety|prohibited|blocklist|recitation|sensitive/i;

/** OpenAI's chat completions, which nearly every service speaks, each in its own way. */
export const askChat: Protocol = async (request, route, patience) => {
  const response = await boundedFetch(patience)(`${route.url}/chat/completions`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(route.key && { authorization: `Bearer ${route.key}` }) },
    body: JSON.stringify(writeBody(request, route)),
  });
  const body = await readBody(response);
  const usage = reportedUsage(body);
  const finish = finishReason(body);
  if (FILTERED.test(finish)) return { usage, failure: { kind: 'filtered', status: response.status, detail: finish } };
  const reply = response.ok ? parseReply(body) : undefined;
  // Gemini and some resellers give another reason for a call that ran into the cap.
  const isCut = CUT.test(finish) || (finish !== 'stop' && usage?.output === request.outputTokens);
  if (reply || isCut) return { usage, reply: reply ?? { text: '', calls: [], state: {} }, isCut };
  return { usage, answer: { status: response.status, retryAfter: response.headers.get('retry-after'), body } };
};

/** A gateway may answer in one piece although it was asked to stream, or stream under another content type. */
async function readBody(response: Response): Promise<unknown> {
  if (response.ok && response.body && isEventStream(response)) return readChatStream(response.body);
  const text = await response.text();
  if (response.ok && /^data:/m.test(text)) return readChatStream(new Blob([text]).stream());
  return parseJson(text) ?? text;
}

function writeBody({ prompt, steps, tools, outputTokens, adjustments, session }: ModelRequest, route: Route): object {
  const isBlind = adjustments.has('no-vision');
  const user = (text: string, images: readonly Image[] = []): object => {
    if (images.length === 0) return { role: 'user', content: text };
    if (isBlind) return { role: 'user', content: `${UNSEEN}\n${text}` };
    return { role: 'user', content: [{ type: 'text', text }, ...images.map(imagePart)] };
  };
  const assistant = { role: 'assistant', ...(adjustments.has('reasoning-content') && { reasoning_content: '' }) };
  const writeStep = ({ origin, state, text, calls, images }: Step): object[] => {
    const isOwn = origin === route.ids.model && !adjustments.has('stale-reasoning');
    const tool_calls = calls.map((call, index) => ({
      ...(index === 0 && adjustments.has('thought-signature') && SIGNATURE_STAND_IN),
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

  const { hostname } = new URL(route.url);
  const isOpenRouter = hostname === 'openrouter.ai';
  const streams = !adjustments.has('no-stream');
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
    [adjustments.has('max-completion-tokens') ? 'max_completion_tokens' : 'max_tokens']: outputTokens,
    ...(streams && { stream: true }),
    ...(streams && !adjustments.has('no-stream-options') && { stream_options: { include_usage: true } }),
    // Gemini and others refuse a field that they do not know.
    ...(hostname === 'api.openai.com' && { store: false }),
    ...(isOpenRouter && !adjustments.has('collects-data') && { provider: { data_collection: 'deny' } }),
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
