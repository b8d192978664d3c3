import { randomUUID } from 'node:crypto';
import type { Settings } from '../base/config/settings.ts';
import type { Database } from '../base/store/database.ts';
import type { ChannelName, IncomingMessage } from './channel.ts';
import type { Chats } from './chats.ts';
import type { Commands, Dispatcher } from './dispatcher.ts';
import type { Events } from './events.ts';
import type { History } from './history.ts';
import type { Outbox } from './outbox/outbox.ts';
import type { People } from './people.ts';
import { reasonToIgnore } from './route.ts';
import type { Rules } from './rules.ts';
import type { Chat, Message, Person } from './types.ts';

export interface InboxParts {
  readonly db: Database;
  readonly settings: Settings;
  readonly people: People;
  readonly chats: Chats;
  readonly rules: Rules;
  readonly history: History;
  readonly outbox: Outbox;
  readonly commands: Commands;
  readonly dispatcher: Dispatcher;
  botNames(): readonly string[];
  readonly events: Events;
}

/** The one way in. Stores each message once, and hands on those that are meant for the bot. */
export class Inbox {
  constructor(private readonly parts: InboxParts) {}

  /** The message is stored when this returns. The promise resolves when its reply is sent, and never rejects. */
  receive(channel: ChannelName, incoming: IncomingMessage): Promise<void> {
    const { db, people, chats, rules, history, commands, dispatcher, botNames, events } = this.parts;
    const { chat, id, reason } = db.transaction(() => {
      const sender = people.resolve(channel, incoming.sender);
      const chat = chats.resolve(sender, incoming.chat);
      const command = commands.find(incoming.text);
      const reason = reasonToIgnore(incoming, {
        isCommand: command !== undefined,
        trigger: rules.of(chat).trigger,
        silence: rules.silence(chat, sender, command),
        botNames: botNames(),
        freshSince: this.#freshSince(),
      });
      return { chat, reason, id: history.add(chat, sender, incoming, reason) };
    });
    if (id !== undefined && reason === 'not-addressed') events.emit('overheard', chat, id);
    const request = id === undefined || reason ? undefined : history.get(id);
    return request ? dispatcher.answer(request, { quotesBot: incoming.quote?.fromBot }) : Promise.resolve();
  }

  /** Stores a scheduled request in someone's name. `start` it after the commit. */
  store(chat: Chat, person: Person, text: string): Message | undefined {
    const { history } = this.parts;
    const message = {
      id: randomUUID(),
      chat,
      sender: { addresses: [] },
      sentAt: Date.now(),
      text,
      mentionsBot: true,
      mentions: [],
    };
    const id = history.add(chat, person, message, undefined);
    if (id === undefined) return undefined;
    history.markScheduled(id);
    return history.get(id);
  }

  start(request: Message): void {
    void this.parts.dispatcher.answer(request, {});
  }

  /** Takes up what the last process left. A turn that had begun may have had effects, so it is not run again. */
  resume(): void {
    const { history, dispatcher, outbox } = this.parts;
    for (const { message, started } of history.unfinished()) {
      void dispatcher.answer(message, { interrupted: started || message.sentAt < this.#freshSince() });
    }
    outbox.flushAll();
  }

  #freshSince(): number {
    return Date.now() - this.parts.settings.BACKLOG_MINUTES * 60_000;
  }
}
