import type { Settings } from '../../../config/settings.ts';
import type { Prompt } from '../../backend.ts';
import type { Misfit } from './failure.ts';
import type { ModelRequest, ToolDeclaration } from './protocols/protocol.ts';
import { fitSteps, promptTokens, type Step, stepTokens } from './transcript.ts';

const LEAST_OUTPUT_TOKENS = 512;
/** The declarations are English and repeat themselves, so they tokenize far better than chat. */
const TOOL_CHARACTERS_PER_TOKEN = 4;

/** A turn so far. */
export interface Conversation {
  prompt(share: number, alone?: boolean): Prompt;
  readonly tools: readonly ToolDeclaration[];
  readonly steps: readonly Step[];
  readonly session: string;
}

/** How requests are changed for one model. */
export interface Fit {
  share: number;
  /** Without the earlier messages, one of which the provider may object to. */
  alone?: boolean;
  readonly misfits: Set<Misfit>;
}

export interface Fitted {
  readonly request: ModelRequest;
  /** An estimate of its input. */
  readonly tokens: number;
  readonly hasImages: boolean;
}

/** Decides which prompt and steps fit one model's context. */
export function fitRequest(
  conversation: Conversation,
  { share, alone, misfits }: Fit,
  settings: Pick<Settings, 'AI_CONTEXT_TOKENS' | 'AI_MAX_OUTPUT_TOKENS'>,
): Fitted {
  const { tools, session } = conversation;
  const toolTokens = Math.ceil(JSON.stringify(tools).length / TOOL_CHARACTERS_PER_TOKEN);
  const room = settings.AI_CONTEXT_TOKENS * share - toolTokens;
  let prompt = conversation.prompt(share, alone);
  const newest = stepTokens(conversation.steps.slice(-1));
  // What the model has just asked for matters more than old chatter.
  if (newest > 0 && promptTokens(prompt) + newest > room) prompt = conversation.prompt(share / 2, alone);
  const steps = fitSteps(conversation.steps, room - promptTokens(prompt));

  const cap = settings.AI_MAX_OUTPUT_TOKENS;
  const outputTokens = Math.min(cap, Math.max(LEAST_OUTPUT_TOKENS, Math.floor(cap * share)));
  return {
    request: { prompt, steps, tools, outputTokens, misfits, session },
    tokens: toolTokens + promptTokens(prompt) + stepTokens(steps),
    hasImages: !misfits.has('no-vision') && [...prompt.messages, ...steps].some(({ images }) => images?.length),
  };
}
