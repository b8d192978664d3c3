import type { Settings } from '../../../config/settings.ts';
import type { Prompt } from '../../backend.ts';
import type { Image } from '../../toolbox.ts';
import type { Misfit } from './failure.ts';
import type { Route } from './routes.ts';
import { fitSteps, promptTokens, type Step, stepTokens } from './transcript.ts';

const LEAST_OUTPUT_TOKENS = 512;
/** The declarations are English and repeat themselves, so they tokenize far better than chat. */
const TOOL_CHARACTERS_PER_TOKEN = 4;
const SIGNATURE_STAND_IN = { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } };
const LONE_SURROGATE = /\p{Cs}/gu;
const CACHE = { cache_control: { type: 'ephemeral' } };
const OPENED = '<context>The photos that your tool calls opened.</context>';
const UNSEEN =
  '<context>A photo belongs here, but it could not be shown to you. Say so, and do not guess at it.</context>';

/** A turn so far. */
export interface Conversation {
  prompt(share: number, alone?: boolean): Prompt;
  readonly tools: readonly object[];
  readonly steps: readonly Step[];
  /** Random. It keeps OpenRouter on one provider, whose cache is warm and whose signatures are valid. */
  readonly session: string;
}

/** How requests are changed for one model. */
export interface Fit {
  share: number;
  /** Without the earlier messages, one of which the provider may object to. */
  alone?: boolean;
  readonly misfits: Set<Misfit>;
}

export interface Request {
  readonly body: object;
  readonly tokens: number;
  readonly hasImages: boolean;
}

/** Writes the turn out for one model. */
export function buildRequest(
  conversation: Conversation,
  route: Route,
  { share, alone, misfits }: Fit,
  settings: Settings,
): Request {
  const { tools, session } = conversation;
  const toolTokens = Math.ceil(JSON.stringify(tools).length / TOOL_CHARACTERS_PER_TOKEN);
  const room = settings.AI_CONTEXT_TOKENS * share - toolTokens;
  let prompt = conversation.prompt(share, alone);
  const newest = stepTokens(conversation.steps.slice(-1));
  // What the model has just asked for matters more than old chatter.
  if (newest > 0 && promptTokens(prompt) + newest > room) prompt = conversation.prompt(share / 2, alone);
  const steps = fitSteps(conversation.steps, room - promptTokens(prompt));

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
  const cap = settings.AI_MAX_OUTPUT_TOKENS;
  const capField = misfits.has('max-completion-tokens') ? 'max_completion_tokens' : 'max_tokens';
  return {
    body: {
      model: route.model,
      messages: [
        { role: 'system', content: needsCacheHint ? [{ type: 'text', text: prompt.system, ...CACHE }] : prompt.system },
        ...prompt.messages.map(({ role, text, images }) =>
          role === 'user' ? user(text, images) : { ...assistant, content: text },
        ),
        ...steps.flatMap(writeStep),
      ],
      ...(tools.length > 0 && { tools }),
      [capField]: Math.min(cap, Math.max(LEAST_OUTPUT_TOKENS, Math.floor(cap * share))),
      ...(isOpenRouter && { session_id: session }),
      ...(needsCacheHint && CACHE),
    },
    tokens: toolTokens + promptTokens(prompt) + stepTokens(steps),
    hasImages: !isBlind && [...prompt.messages, ...steps].some(({ images }) => images?.length),
  };
}

function imagePart({ mime, bytes }: Image): object {
  return { type: 'image_url', image_url: { url: `data:${mime};base64,${bytes.toString('base64')}` } };
}

function withoutNulls(fields: object): object {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
