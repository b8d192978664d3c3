// A one-time code is known by its shape. So it is kept out of all that is stored, whichever way it travels: in the
// bot's reply, in a quote of that, or pasted into another chat.

import { randomBytes } from 'node:crypto';
import type { Claims } from './claims.ts';
import type { Events } from './events.ts';
import type { Chat } from './types.ts';

const PREFIX = 'hk1x';
/** Also a part of one, since phones shorten what they quote. */
const SHAPE = new RegExp(`${PREFIX}[a-f\\d]{1,32}`, 'gi');

export const CODE_MINUTES = 10;

export function newCode(): string {
  return PREFIX + randomBytes(16).toString('hex');
}

export function codesIn(text: string): string[] {
  return text.match(SHAPE) ?? [];
}

export function withoutCodes(text: string): string {
  return text.replace(SHAPE, '••••');
}

/** What may be stored of something that a person wrote. A code that a group has seen stops working. */
export function conceal({ claims, events }: { claims: Claims; events: Events }, chat: Chat, text: string): string {
  if (chat.kind === 'group') for (const code of new Set(codesIn(text))) events.emit('codeExposed', code);
  return withoutCodes(claims.conceal(chat, text));
}

/** Holds messages with a code in memory, by id, for as long as the code can be used. */
export class HeldMessages<Message> {
  readonly #messages = new Map<string, Message>();

  hold(id: string, message: Message): void {
    this.#messages.set(id, message);
    setTimeout(() => this.#messages.delete(id), CODE_MINUTES * 60_000).unref();
  }

  get(id: string): Message | undefined {
    return this.#messages.get(id);
  }
}
