import type { Identity, Poll, Vote } from './channel.ts';
import type { Chat, Person } from './types.ts';

/** What happens in chats besides requests. A listener must not throw, unless it says so here. */
export interface ChatEvents {
  /** Only as it happens: not for those who joined while the bot was away. */
  joined(group: Chat, member: Identity): void;
  left(group: Chat, person: Person): void;
  /** A new message in a group that was not meant for the bot. */
  overheard(group: Chat, messageId: number): void;
  /** A poll, the bot's or a member's. This and `voted` run in the transaction that stores it, which a throw undoes. */
  polled(chat: Chat, externalId: string, poll: Poll): void;
  voted(chat: Chat, voter: Person, vote: Vote): void;
  /** A group has seen a one-time code. It runs in a transaction too. */
  codeExposed(code: string): void;
}

/** Passes each event to those who listen for it, in the order in which they came. */
export class Events {
  readonly #listeners: Partial<ChatEvents>[] = [];

  listen(listener: Partial<ChatEvents>): void {
    this.#listeners.push(listener);
  }

  emit<Name extends keyof ChatEvents>(name: Name, ...values: Parameters<ChatEvents[Name]>): void {
    for (const listener of this.#listeners) if (listener[name]) Reflect.apply(listener[name], listener, values);
  }
}
