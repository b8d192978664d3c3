import { renderNewest, type Voice } from '../../ai/messages.ts';
import type { Message } from '../../chat/types.ts';

const MESSAGE_TOKENS = { least: 60, most: 400 };

/**
 * One line for each message, within about `tokens`. Long messages are cut first, and then the oldest are left out.
 * No cut falls inside a number, so the lines can still be masked afterwards.
 */
export function transcriptOf(messages: readonly Message[], voice: Voice, tokens: number): string[] {
  const each = Math.floor(Math.min(MESSAGE_TOKENS.most, Math.max(MESSAGE_TOKENS.least, tokens / messages.length)));
  const unquoted = messages.map((message) => ({ ...message, quote: undefined }));
  return renderNewest(unquoted, voice, each, tokens);
}
