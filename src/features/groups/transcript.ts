import { renderAll, type Voice } from '../../ai/messages.ts';
import type { Message } from '../../chat/types.ts';

/** As `renderAll`, without what the messages quote. */
export function transcriptOf(messages: readonly Message[], voice: Voice, tokens: number): string[] {
  const unquoted = messages.map((message) => ({ ...message, quote: undefined }));
  return renderAll(unquoted, voice, tokens);
}
