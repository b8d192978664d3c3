import type { IncomingMessage } from './channel.ts';

export interface CommandLine {
  /** In lower case, without the slash. */
  readonly name: string;
  readonly rest: string;
}

/** Reads `/name rest` or `.name rest`. Text that only starts with a slash or a dot is no command. */
export function parseCommand(text: string, isCommand: (name: string) => boolean): CommandLine | undefined {
  const line = text.trimStart();
  // Phone keyboards put a space after a full stop.
  const match = /^(?:\/|\. ?)([a-z]{1,24})(?=\s|$)/i.exec(line);
  const name = match?.[1]?.toLowerCase();
  return match && name && isCommand(name) ? { name, rest: line.slice(match[0].length).trimStart() } : undefined;
}

/** In private everything is for the bot; in a group a mention, a reply to it, or one of its names as a whole word. */
export function isAddressed(message: IncomingMessage, botNames: readonly string[]): boolean {
  if (message.chat.kind === 'private' || message.mentionsBot || message.quote?.fromBot) return true;
  const spoken = spacedWords(message.text);
  return botNames.some((name) => spoken.includes(spacedWords(name)));
}

function spacedWords(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}
