import { domainToUnicode } from 'node:url';
import type { Database } from '../../base/store/database.ts';
import type { Chat } from '../../chat/types.ts';
import { linksIn } from './links.ts';

/** Over all chats. The oldest go first. */
const MAX_REMEMBERED = 3000;
const MAX_MESSAGES = 100;
const MESSAGE_START = 8000;

/** The links that the model may open: none is of its own making, so none can carry what it knows to a server. */
export class SeenLinks {
  readonly #shown = new Map<string, string>();

  constructor(private readonly db: Database) {}

  /** For the links of a search result or a page. */
  add(chat: Chat, links: readonly URL[]): void {
    for (const link of links) {
      const key = `${chat.id} ${identity(link)}`;
      this.#shown.delete(key);
      this.#shown.set(key, link.href);
    }
    for (const key of this.#shown.keys()) {
      if (this.#shown.size <= MAX_REMEMBERED) break;
      this.#shown.delete(key);
    }
  }

  /** The link as it was seen, which is the one to open. */
  find(chat: Chat, wanted: URL): URL | undefined {
    const shown = this.#shown.get(`${chat.id} ${identity(wanted)}`);
    if (shown) return new URL(shown);
    for (const text of this.#saidAbout(chat, wanted.hostname)) {
      const link = linksIn(text).find((one) => identity(one) === identity(wanted));
      if (link) return link;
    }
    return undefined;
  }

  /** Not quotes, and not scheduled requests, though they have a sender: the model can have written either. */
  #saidAbout(chat: Chat, host: string): string[] {
    const sql = `SELECT substr(text, 1, ${MESSAGE_START}) AS text FROM messages INDEXED BY messages_kept
      WHERE erased = 0 AND reason IS NOT 'blocked' AND chat_id = ? AND sender_id IS NOT NULL
        AND scheduled = 0 AND (instr(lower(text), ?) OR instr(text, ?))
      ORDER BY id DESC LIMIT ${MAX_MESSAGES}`;
    return this.db.all<{ text: string }>(sql, chat.id, host, domainToUnicode(host) || host).map(({ text }) => text);
  }
}

/** Models add or drop a scheme and a last slash as they copy. */
function identity({ host, pathname, search }: URL): string {
  return host + pathname.replace(/\/$/, '') + search;
}
