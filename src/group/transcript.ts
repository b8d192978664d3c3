import { renderMessage, type Voice } from '../agent/prompt.ts';
import type { Message } from '../chat/types.ts';
import { withoutLastDigits } from '../text.ts';
import { clipToTokens, estimateTokens } from '../tokens.ts';

const MESSAGE_TOKENS = { least: 60, most: 400 };

/**
 * One line for each message, within about `tokens`. Long messages are cut first, and then the oldest are left out.
 * No cut falls inside a number, so the lines can still be veiled afterwards.
 */
export function transcribe(messages: readonly Message[], voice: Voice, tokens: number): string[] {
  const each = Math.floor(Math.min(MESSAGE_TOKENS.most, Math.max(MESSAGE_TOKENS.least, tokens / messages.length)));
  const lines: string[] = [];
  let room = tokens;
  for (const message of messages.toReversed()) {
    const start = clipToTokens(message.text, each);
    const text = start === message.text ? start : `${withoutLastDigits(start)}…`;
    const line = renderMessage({ ...message, text, quote: undefined }, voice, Number.MAX_SAFE_INTEGER);
    room -= estimateTokens(line);
    if (room < 0) break;
    lines.push(line);
  }
  return lines.reverse();
}
