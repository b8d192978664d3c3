import { isUtf8 } from 'node:buffer';
import { randomBytes, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { maskSecrets } from '../../base/config/settings.ts';
import type { Phrase } from '../../base/phrase.ts';
import type { ChannelName, OutgoingFile, OutgoingMention, Poll } from '../channel.ts';
import { chatPhrases } from '../phrases/chat.ts';
import type { Stores } from '../stores.ts';
import type { Chat, Message, Reply } from '../types.ts';
import { compose } from '../wording/compose.ts';
import { withoutCodeOrLinks } from '../wording/mentions.ts';
import { Sender } from './sender.ts';

const MOST_MENTIONS = 10;
const WORKING = '⏳';

/** The one way out. A message is stored with its id before it is sent, so neither a crash nor a resend doubles it. */
export class Outbox {
  readonly #sender: Sender;

  constructor(private readonly parts: Stores) {
    this.#sender = new Sender(parts);
  }

  /** Stores the text, in the caller's transaction if there is one. `flush` sends it. */
  addText(chat: Chat, reply: Reply, requestId?: number): void {
    const { db, history, people, rules, settings } = this.parts;
    const { remembered, parts } = compose(reply, settings, rules.languageOf(chat));
    // A command's reply may hold what a member's program printed, which must not ring anybody's phone.
    const mentions = JSON.stringify(
      (reply.mentions ?? (reply.byModel ? this.#mentionsIn(chat, parts.join('\n')) : [])).map(
        ({ token, person }): OutgoingMention => ({ token, addresses: people.addressesOf(person) }),
      ),
    );
    db.transaction(() => {
      for (const [part, text] of parts.entries()) {
        const id = this.#newId(chat);
        if (part === 0) history.addOwn(chat, id, { text: remembered, byModel: reply.byModel });
        const sql =
          'INSERT INTO outbox (chat_id, external_id, request_id, text, part, mentions, everyone, queued_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)';
        db.run(
          sql,
          chat.id,
          id,
          requestId ?? null,
          text,
          part,
          mentions,
          part === 0 && reply.mentionsEveryone ? 1 : 0,
          Date.now(),
        );
      }
    });
  }

  /** Stores a poll with its wording as text, which is what history and channels without polls get. */
  addPoll(chat: Chat, { question, options, multiple }: Omit<Poll, 'secret'>, requestId: number): void {
    const { db, history, rules, settings } = this.parts;
    const mask = (words: string): string => maskSecrets(words, settings);
    const secret = randomBytes(32).toString('base64');
    const poll: Poll = { question: mask(question), options: options.map(mask), multiple, secret };
    const text = chatPhrases.pollAsText(poll)[rules.languageOf(chat)];
    const id = this.#newId(chat);
    db.transaction(() => {
      history.addOwn(chat, id, { text, byModel: false });
      const sql =
        'INSERT INTO outbox (chat_id, external_id, request_id, text, poll, queued_at) VALUES (?, ?, ?, ?, ?, ?)';
      db.run(sql, chat.id, id, requestId, text, JSON.stringify(poll), Date.now());
    });
  }

  /** Stores a reaction, or the emoji as text where there are none. False if the message has one of the bot's already. */
  react(chat: Chat, messageId: number, emoji: string): boolean {
    const { db, channels } = this.parts;
    return db.transaction(() => {
      if (!db.run('INSERT OR IGNORE INTO reacted VALUES (?)', messageId)) return false;
      // It replaces the "working" mark, whose removal would take it off again.
      db.run('DELETE FROM progress WHERE message_id = ?', messageId);
      if (channels.get(chat.channel)?.react) this.#addReaction(chat, messageId, emoji);
      else this.addText(chat, { text: emoji, byModel: false }, messageId);
      return true;
    });
  }

  /** Marks a request as being worked on, where its channel has reactions. Never throws. */
  showProgress(requestId: number): void {
    const { db, log, chats, history, channels } = this.parts;
    try {
      const request = history.get(requestId);
      const chat = request && chats.get(request.chatId);
      if (!chat || !channels.get(chat.channel)?.react) return;
      if (db.get('SELECT 1 FROM reacted WHERE message_id = ?', requestId)) return;
      db.transaction(() => {
        db.run('INSERT INTO progress VALUES (?)', requestId);
        this.#addReaction(chat, requestId, WORKING);
      });
      void this.flush(chat.id);
    } catch (error) {
      log.warn(chatPhrases.sendFailed, error);
    }
  }

  /** Takes the mark off again, even if an earlier process put it there. `flush` sends that. */
  endProgress(chat: Chat, requestId: number): void {
    if (this.parts.db.run('DELETE FROM progress WHERE message_id = ?', requestId))
      this.#addReaction(chat, requestId, '');
  }

  /** Tells a chat something that nobody asked for. */
  notify(chatId: number, notice: Phrase): void {
    const chat = this.parts.chats.get(chatId);
    this.addText(chat, { text: notice[this.parts.rules.languageOf(chat)], byModel: false });
    void this.flush(chatId);
  }

  get reachesOwners(): boolean {
    return this.#ownerAddresses().length > 0;
  }

  /** Tells each owner in private, on every channel that can reach a phone number. */
  notifyOwners(notice: Phrase): void {
    const { people, chats } = this.parts;
    for (const { channel, phone, address } of this.#ownerAddresses()) {
      const owner = people.resolve(channel, { addresses: [address], phone });
      this.notify(chats.privateWith(owner, address).id, notice);
    }
  }

  #ownerAddresses(): { channel: ChannelName; phone: string; address: string }[] {
    const phones = [...new Set(this.parts.settings.OWNER_NUMBERS)];
    return [...this.parts.channels].flatMap(([channel, { addressOf }]) =>
      addressOf ? phones.map((phone) => ({ channel, phone, address: addressOf(phone) })) : [],
    );
  }

  async addFile(chat: Chat, { name, mime, bytes, as }: OutgoingFile, requestId?: number): Promise<void> {
    const { settings } = this.parts;
    const safe = isUtf8(bytes) ? Buffer.from(maskSecrets(bytes.toString(), settings)) : bytes;
    await this.parts.diskBudget.take(safe.length);
    const file = randomUUID();
    await writeFile(join(this.parts.home.generated, file), safe, { mode: 0o600 });
    this.parts.db.run(
      'INSERT INTO outbox (chat_id, external_id, request_id, file, file_name, file_mime, file_as, queued_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)',
      chat.id,
      this.#newId(chat),
      requestId ?? null,
      file,
      maskSecrets(name, settings),
      mime,
      as ?? null,
      Date.now(),
    );
  }

  /** Sends what the chat has waiting, as far as its channel is online. Never rejects. */
  flush(chatId: number): Promise<void> {
    return this.#sender.flush(chatId);
  }

  flushAll(): void {
    this.#sender.wake();
    for (const { id } of this.parts.db.all<{ id: number }>('SELECT DISTINCT chat_id AS id FROM outbox'))
      void this.flush(id);
  }

  /** What is not sent yet stays stored for the next start. */
  close(): Promise<void> {
    return this.#sender.close();
  }

  #mentionsIn(chat: Chat, text: string): Message['mentions'] {
    const { memberNames } = this.parts;
    if (chat.kind !== 'group') return [];
    return memberNames.mentionsIn(chat, withoutCodeOrLinks(text)).slice(0, MOST_MENTIONS);
  }

  #addReaction(chat: Chat, requestId: number, emoji: string): void {
    const sql = 'INSERT INTO outbox (chat_id, external_id, request_id, reaction, queued_at) VALUES (?, ?, ?, ?, ?)';
    this.parts.db.run(sql, chat.id, this.#newId(chat), requestId, emoji, Date.now());
  }

  #newId(chat: Chat): string {
    return this.parts.channels.get(chat.channel)?.newMessageId() ?? randomUUID();
  }
}
