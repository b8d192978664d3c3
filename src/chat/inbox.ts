import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { Refusal } from '../errors.ts';
import { chatPhrases } from '../i18n/chat.ts';
import { Lanes } from '../lanes.ts';
import type { Log } from '../log.ts';
import type { Database } from '../store/database.ts';
import type { ChannelName, IncomingMessage } from './channel.ts';
import type { Chats } from './chats.ts';
import type { History } from './history.ts';
import type { Outbox } from './outbox.ts';
import type { People } from './people.ts';
import { type CommandLine, isAddressed, parseCommand } from './route.ts';
import type { Respond, Turns } from './turns.ts';
import type { Message, Reply, Turn } from './types.ts';

const MAX_WAITING_PER_LANE = 50;
const PARALLEL_CONVERSATIONS = 8;
const STOP_GRACE_MS = 4_000;

export interface Commands {
  has(name: string): boolean;
  run(turn: Turn, line: CommandLine): Promise<Reply>;
}

export interface InboxParts {
  readonly db: Database;
  readonly log: Log;
  readonly people: People;
  readonly chats: Chats;
  readonly history: History;
  readonly outbox: Outbox;
  readonly turns: Turns;
  readonly commands: Commands;
  readonly converse: Respond;
  botNames(): readonly string[];
}

/** The one way in. Stores each message once, and queues a turn for those that are meant for the bot. */
export class Inbox {
  readonly #lanes = new Lanes();
  readonly #conversations = new PQueue({ concurrency: PARALLEL_CONVERSATIONS });
  readonly #running = new Set<AbortController>();
  #closed = false;

  constructor(private readonly parts: InboxParts) {}

  /** The message is stored when this returns. The promise resolves when its reply is sent, and never rejects. */
  receive(channel: ChannelName, incoming: IncomingMessage): Promise<void> {
    const { db, people, chats, history, botNames } = this.parts;
    const isRequest = this.#commandIn(incoming.text) !== undefined || isAddressed(incoming, botNames());
    const id = db.transaction(() => {
      const sender = people.resolve(channel, incoming.sender);
      return history.add(chats.resolve(sender, incoming.chat), sender, incoming, isRequest ? 'waiting' : 'context');
    });
    const request = isRequest && id !== undefined ? history.get(id) : undefined;
    return request ? this.#answer(request) : Promise.resolve();
  }

  /** Takes up what the last process left. A turn that had begun may have had effects, so it is not run again. */
  resume(): void {
    for (const { message, started } of this.parts.history.unfinished()) {
      if (started) this.parts.turns.decline(message, chatPhrases.interrupted);
      else void this.#answer(message);
    }
    this.parts.outbox.flushAll();
  }

  /** Gives running turns a moment to finish. Waiting ones stay stored for the next start. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.race([this.#lanes.idle(), sleep(STOP_GRACE_MS, undefined, { ref: false })]);
    for (const turn of this.#running) turn.abort(new Refusal(chatPhrases.interrupted));
    await this.#lanes.idle();
  }

  #commandIn(text: string): CommandLine | undefined {
    return parseCommand(text, (name) => this.parts.commands.has(name));
  }

  async #answer(request: Message): Promise<void> {
    const { log, turns, outbox, commands, converse } = this.parts;
    const command = this.#commandIn(request.text);
    // A person's commands have a lane of their own, so that they never wait behind the AI.
    const lane = command ? `${request.chatId}/${request.sender?.id}` : `${request.chatId}`;
    try {
      if (this.#lanes.length(lane) >= MAX_WAITING_PER_LANE) turns.decline(request, chatPhrases.busy);
      else if (command) await this.#lanes.add(lane, () => this.#run(request, (turn) => commands.run(turn, command)));
      else await this.#lanes.add(lane, () => this.#conversations.add(() => this.#run(request, converse)));
      await outbox.flush(turns.chatOf(request).id);
    } catch (error) {
      log.error(chatPhrases.turnFailed, error);
    }
  }

  async #run(request: Message, respond: Respond): Promise<void> {
    if (this.#closed) return;
    const controller = new AbortController();
    this.#running.add(controller);
    await this.parts.turns.run(request.id, respond, controller.signal).finally(() => this.#running.delete(controller));
  }
}
