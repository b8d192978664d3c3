import type { IncomingMessage } from './channel.ts';
import type { IgnoreReason } from './ignored.ts';
import type { ChatRules } from './rules.ts';

export interface CommandLine {
  /** In lower case, without the slash. */
  readonly name: string;
  readonly rest: string;
}

export interface Circumstances {
  readonly command: { readonly whileMuted: boolean } | undefined;
  readonly rules: Pick<ChatRules, 'muted' | 'trigger'>;
  readonly blocked: boolean;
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
  { command, rules, blocked, botNames, freshSince }: Circumstances,
): IgnoreReason | undefined {
  if (blocked) return 'blocked';
  if (!command && !isAddressed(message, rules.trigger, botNames)) return 'not-addressed';
  if (rules.muted && !command?.whileMuted) return 'muted';
  return message.sentAt < freshSince ? 'too-old' : undefined;
}

function isAddressed(message: IncomingMessage, trigger: ChatRules['trigger'], botNames: readonly string[]): boolean {
  if (message.chat.kind === 'private' || trigger === 'all') return true;
  if (trigger === 'commands') return false;
  if (message.mentionsBot || message.quote?.fromBot) return true;
  const spoken = spacedWords(message.text);
  return trigger === 'name' && botNames.some((name) => spoken.includes(spacedWords(name)));
}

function spacedWords(text: string): string {
  return ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
}
