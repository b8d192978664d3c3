import type { Settings } from '../config/settings.ts';
import { Refusal } from '../errors.ts';
import { chatPhrases } from '../i18n/chat.ts';
import type { Phrase } from '../i18n/phrase.ts';
import type { Log } from '../log.ts';
import type { Database } from '../store/database.ts';
import type { Channel, ChannelName } from './channel.ts';
import type { Chats } from './chats.ts';
import type { History } from './history.ts';
import type { Outbox } from './outbox.ts';
import type { Message, Person, Turn } from './types.ts';

/** Produces the text of a turn's reply. */
export type Respond = (turn: Turn) => Promise<string>;

export interface TurnParts {
  readonly db: Database;
  readonly settings: Settings;
  readonly log: Log;
  readonly chats: Chats;
  readonly history: History;
  readonly outbox: Outbox;
  readonly channels: ReadonlyMap<ChannelName, Channel>;
}

/** Takes a stored request to exactly one stored reply. */
export class Turns {
  constructor(private readonly parts: TurnParts) {}

  async run(requestId: number, respond: Respond, signal: AbortSignal): Promise<void> {
    const { settings, chats, history, outbox, channels } = this.parts;
    const request = history.get(requestId);
    if (!request?.sender) return;
    const chat = chats.get(request.chatId);
    const language = settings.BOT_LANGUAGE;
    const announcements = new Set<string>();
    const turn: Turn = {
      actor: { person: request.sender, chat, isOwner: this.#isOwner(request.sender) },
      request,
      language,
      signal,
      announce: (line) => announcements.add(line[language]),
      sendFile: async (file) => {
        await outbox.addFile(chat, file, request.id);
        void outbox.flush(chat.id);
      },
    };
    // Marked before any side effect, so that a restart reports the turn instead of repeating it.
    history.setState(request.id, 'running');
    const stopTyping = channels.get(chat.channel)?.showTyping(chat);
    const reply = await respond(turn).catch((error: unknown) => this.#explain(error, signal)[language]);
    stopTyping?.();
    this.#finish(request, [reply, ...announcements].filter(Boolean).join('\n\n'));
  }

  /** Answers a request with a notice, without running it. */
  decline(request: Message, notice: Phrase): void {
    this.#finish(request, notice[this.parts.settings.BOT_LANGUAGE]);
  }

  #finish(request: Message, reply: string): void {
    const { db, chats, history, outbox } = this.parts;
    db.transaction(() => {
      if (reply) outbox.addText(chats.get(request.chatId), reply, request.id);
      history.setState(request.id, 'done');
    });
  }

  #explain(error: unknown, signal: AbortSignal): Phrase {
    const cause: unknown = signal.aborted ? signal.reason : error;
    if (cause instanceof Refusal) return cause.phrase;
    this.parts.log.error(chatPhrases.turnFailed, cause);
    return chatPhrases.somethingBroke;
  }

  #isOwner({ channel, phone }: Person): boolean {
    return channel === 'console' || (phone !== undefined && (this.parts.settings.OWNER_NUMBERS ?? []).includes(phone));
  }
}
