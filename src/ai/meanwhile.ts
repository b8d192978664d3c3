import { Refusal } from '../base/errors.ts';
import type { Message, Turn } from '../chat/types.ts';
import { renderMessage, type Voice } from './messages.ts';
import type { AiParts } from './parts.ts';

/** Of the context, for all that is heard at once. */
const SHARE = 0.2;
const LEAST_MESSAGE_TOKENS = 60;
const HEED =
  'Go by this from now on. If it calls the work off, do no more of it. Your final reply must answer it too: it gets no other.';

/** Otherwise the model would take it for a tool's output, which gives no orders. */
export const ABOUT_MEANWHILE = 'A meanwhile tag after a tool result holds new messages from the sender.';

/** Takes over what the person has said since the turn began, and words it for the model. */
export async function hearMore(
  { albums, settings }: Pick<AiParts, 'albums' | 'settings'>,
  turn: Turn,
  voice: Voice,
  transcribe: (request: Message) => Promise<Message>,
): Promise<string | undefined> {
  const messages = new Map<number, Message>();
  for (const taken of await turn.followUps.take(turn.signal)) {
    for (const file of albums.of(taken).messages) messages.set(file.id, file);
    const isSpoken = [taken.attachment, taken.quote?.attachment].some((file) => file?.kind === 'audio');
    messages.set(taken.id, isSpoken ? await transcribe(taken).catch((error: unknown) => unheard(taken, error)) : taken);
  }
  if (messages.size === 0) return undefined;
  const each = Math.max(LEAST_MESSAGE_TOKENS, Math.floor((settings.AI_CONTEXT_TOKENS * SHARE) / messages.size));
  const lines = [...messages.values()].map((message) => renderMessage(message, voice, each, turn.request));
  return `\n\n<meanwhile>\n${lines.join('\n')}\n</meanwhile>\n${HEED}`;
}

function unheard(message: Message, error: unknown): Message {
  if (!(error instanceof Refusal)) throw error;
  return { ...message, text: `[cannot be heard: ${error.phrase.en}] ${message.text}` };
}
