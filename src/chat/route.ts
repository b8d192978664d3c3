import type { IncomingMessage } from './channel.ts';
import type { IgnoreReason } from './ignored.ts';
import type { Silence, Trigger } from './rules.ts';

export interface CommandLine {
  /** In lower case, without the slash. */
  readonly name: string;
  readonly rest: string;
}

export interface Circumstances {
  readonly isCommand: boolean;
  readonly trigger: Trigger;
  readonly silence: Silence | undefined;
  readonly botNames: readonly string[];
  /** Requests from before this time are backlog that nobody waits for any more. */
  readonly freshSince: number;
}

/** Reads `/name rest` or `.name rest`, whatever the name. Paths, addresses and ellipses do not have that shape. */
export function parseCommand(text: string): CommandLine | undefined {
  const line = text.trimStart();
  const [opening, name] = /^[/.]([a-z]{1,24})(?=\s|$)/i.exec(line) ?? [];
  return opening && name ? { name: name.toLowerCase(), rest: line.slice(opening.length).trimStart() } : undefined;
}

/** Why a message gets no turn, or undefined if it is a request. */
export function reasonToIgnore(
  message: IncomingMessage,
  { isCommand, trigger, silence, botNames, freshSince }: Circumstances,
): IgnoreReason | undefined {
  if (silence === 'blocked') return silence;
  if (!isCommand && !isAddressed(message, trigger, botNames)) return message.isViewOnce ? 'view-once' : 'not-addressed';
  return silence ?? (message.sentAt < freshSince ? 'too-old' : undefined);
}

function isAddressed(message: IncomingMessage, trigger: Trigger, botNames: readonly string[]): boolean {
  if (message.chat.kind === 'private' || trigger === 'all') return true;
  if (trigger === 'commands') return false;
  if (message.mentionsBot || message.quote?.fromBot) return true;
  if (message.isForwarded) return false;
  const spoken = spacedWords(message.text);
  return trigger === 'name' && botNames.some((name) => spoken.includes(spacedWords(name)));
}

function spacedWords(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}
