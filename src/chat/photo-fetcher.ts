import PQueue from 'p-queue';
import type { ChatParts } from './parts.ts';
import type { Chat, Person } from './types.ts';

const AT_ONCE = 2;
const MOST_WAITING = 200;
const MAX_BYTES = 8 * 1024 * 1024;

/** Fetches photos before anyone asks for them. One that is skipped or fails is fetched when it is needed. */
export class PhotoFetcher {
  readonly #queue = new PQueue({ concurrency: AT_ONCE });

  constructor(private readonly parts: ChatParts) {}

  fetchSoon(chat: Chat, sender: Person, externalId: string): void {
    const { log, rules, admission, attachments, channels } = this.parts;
    if (this.#queue.size >= MOST_WAITING || rules.silence(chat, sender) === 'blocked') return;
    // Backlog can arrive before the channel is able to say who is in a group.
    if (!channels.get(chat.channel)?.isOnline) this.#queue.pause();
    this.#queue
      .add(async () => {
        if ((await admission.judge(chat, sender)) !== 'admitted') return;
        const photo = attachments.sentWith(chat, externalId);
        if (photo?.kind === 'image') await attachments.withFile(chat, photo, async () => undefined, MAX_BYTES);
      })
      .catch((error: unknown) => log.debug(`A photo was not fetched ahead: ${error}`));
  }

  resume(): void {
    this.#queue.start();
  }

  close(): void {
    this.#queue.clear();
  }
}
