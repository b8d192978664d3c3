import {
  type BinaryNode,
  getBinaryNodeChild,
  getBinaryNodeChildren,
  isJidGroup,
  jidNormalizedUser,
  normalizeMessageContent,
  type proto,
} from '@whiskeysockets/baileys';
import type { Quotable } from './compose.ts';
import type { Connection } from './connection.ts';
import type { Link } from './link.ts';
import { addressOf, type Person } from './people.ts';
import { node, required, unixNow } from './stanzas.ts';
import type { World } from './world.ts';

const MAX_RETRIES = 3;

export interface Sent extends Quotable {
  chat: string;
  /** Whom a private message is for, under either id. */
  to?: Person;
  /** The text or caption; empty for a reaction, an edit or a deletion. */
  text: string;
  /** `Date.now()` on arrival. */
  at: number;
  attrs: BinaryNode['attrs'];
}

/** Reads the bot's messages as the phones would. */
export class FromBot {
  readonly sent: Sent[] = [];
  /** Those answered with `faults.ackError`, which nobody would have seen. */
  readonly rejected: Sent[] = [];
  /** Why a message could not be read, by id, until the bot has sent it again. A crash of the bot can cause this. */
  readonly unreadable = new Map<string, unknown>();
  readonly #readIds = new Set<string>();
  /** Requests that the bot has yet to acknowledge, by message id, each with the one that is to follow it. */
  readonly #asking = new Map<string, BinaryNode | undefined>();
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  async receive(connection: Connection, stanza: BinaryNode): Promise<void> {
    const { bot, faults, groups, people, tokens } = this.#world;
    const link = required(this.#world.link, 'paired bot');
    const { attrs } = stanza;
    const id = required(attrs.id, 'message id');
    const chat = jidNormalizedUser(attrs.to);
    const person = people.find(chat);
    const lacksToken = faults.requireToken && person && person !== bot && !tokens.admit(stanza, person);
    const error = lacksToken ? 463 : faults.ackError;
    if (!faults.withholdAcks) connection.send(node('ack', { class: 'message', id, from: chat, t: unixNow(), error }));
    // Requests to the bot's own phone are not chat.
    if (attrs.category === 'peer') return;

    const [outcome] = await Promise.allSettled([this.#decrypt(link, chat, stanza)]);
    if (outcome.status === 'rejected') {
      if (!error && !this.#readIds.has(id)) this.#askAgain(link, id, chat, stanza, outcome.reason);
      return;
    }
    const message = outcome.value;
    const author = addressOf(bot, groups.get(chat)?.addressing ?? 'lid');
    const sent = { id, chat, to: person, author, message, text: textOf(message), at: Date.now(), attrs };
    (error ? this.rejected : this.sent).push(sent);
    if (!error) this.#readIds.add(id);
    this.unreadable.delete(id);
  }

  async #decrypt(link: Link, chat: string, stanza: BinaryNode): Promise<proto.IMessage> {
    const body = getBinaryNodeChild(stanza, 'enc');
    if (body && body.attrs.type !== 'skmsg') return this.#decryptDirect(link, stanza.attrs.participant ?? chat, body);

    const copies = getBinaryNodeChildren(getBinaryNodeChild(stanza, 'participants'), 'to');
    const outcomes: PromiseSettledResult<proto.IMessage>[] = [];
    for (const copy of copies) {
      const enc = required(getBinaryNodeChild(copy, 'enc'), 'ciphertext');
      outcomes.push(...(await Promise.allSettled([this.#decryptDirect(link, copy.attrs.jid, enc)])));
    }
    // One phone reads for the whole group, with the sender key that any member was given.
    if (body) return link.phoneOf(this.#world.bot).decryptFromGroup(chat, body);
    // The copy for the bot's own phone comes first.
    const theirs = required(outcomes.at(-1), 'recipient');
    if (theirs.status === 'rejected') throw theirs.reason;
    return theirs.value;
  }

  async #decryptDirect(link: Link, recipient: string | undefined, enc: BinaryNode): Promise<proto.IMessage> {
    const person = required(this.#world.people.find(recipient), `person ${recipient}`);
    const message = await link.phoneOf(person).decrypt(enc);
    const senderKey = message.senderKeyDistributionMessage;
    if (senderKey) await link.phoneOf(this.#world.bot).learnSenderKey(senderKey);
    return message.deviceSentMessage?.message ?? message;
  }

  #askAgain(link: Link, id: string, chat: string, stanza: BinaryNode, cause: unknown): void {
    const { bot, groups, people } = this.#world;
    const count = Number(getBinaryNodeChild(stanza, 'enc')?.attrs.count ?? 0) + 1;
    const reader = people.find(chat) ?? [...(groups.get(chat)?.members ?? [])].find((person) => person !== bot);
    if (!reader || count > MAX_RETRIES) throw new Error(`Nobody can read the bot's message to ${chat}.`, { cause });
    this.unreadable.set(id, cause);
    const participant = isJidGroup(chat) ? reader.lid : undefined;
    const content = [node('retry', { count, id, t: unixNow(), v: 1 }), link.phoneOf(reader).registration];
    this.#ask(id, node('receipt', { id, type: 'retry', from: chat, participant, t: unixNow() }, content));
  }

  /** One request at a time. Baileys acknowledges one after its resend, and that must not settle the next. */
  #ask(id: string, request: BinaryNode): void {
    const isAsking = this.#asking.has(id);
    this.#asking.set(id, isAsking ? request : undefined);
    if (isAsking) return;
    this.#world.mailbox.post(request, () => {
      const next = this.#asking.get(id);
      this.#asking.delete(id);
      if (next && this.unreadable.has(id)) this.#ask(id, next);
    });
  }
}

function textOf(message: proto.IMessage): string {
  const content = normalizeMessageContent(message);
  const media = content?.imageMessage ?? content?.videoMessage ?? content?.documentMessage;
  return content?.conversation || content?.extendedTextMessage?.text || media?.caption || '';
}
