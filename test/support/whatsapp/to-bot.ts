import { type BinaryNode, proto, type WAMessageKey } from '@whiskeysockets/baileys';
import { compose, type Quotable } from './compose.ts';
import type { Group } from './groups.ts';
import { addressOf, type Person } from './people.ts';
import { type Attributes, newId, node, required, unixNow } from './stanzas.ts';
import type { World } from './world.ts';

export interface SayOptions {
  mentionBot?: boolean;
  mentions?: Person[];
  quote?: Quotable;
  id?: string;
  /** In seconds. */
  timestamp?: number;
  /** Skips Signal, which is most of a message's cost on both sides. */
  plaintext?: boolean;
  /** Attaches a token for the reply; see `faults.requireToken`. */
  withToken?: boolean;
  /** Leaves this id of the sender's out, so that the message goes by the other alone. */
  hide?: 'phone' | 'lid';
  /** Laid over the stanza's attributes. With `plaintext`, `from` can name a status or a channel. */
  attrs?: Attributes;
}

export interface Said extends Quotable {
  key: WAMessageKey;
  chat: string;
  /** `Date.now()` when the bot first confirmed that it had read the stanza. */
  acknowledgedAt?: number;
  /** The code with which the bot gave the message up, as it does with a private ciphertext that it has seen before. */
  refusedWith?: number;
  /** How often the bot could not decrypt it and was sent it again. */
  retries: number;
}

interface Outgoing {
  said: Said;
  person: Person;
  group?: string;
  attrs: Attributes;
  plaintext?: boolean;
  stanza?: BinaryNode;
}

/** People's messages on their way to the bot. */
export class ToBot {
  readonly #world: World;
  readonly #byId = new Map<string, Outgoing>();

  constructor(world: World) {
    this.#world = world;
  }

  async say(
    person: Person,
    group: Group | undefined,
    content: string | proto.IMessage,
    options: SayOptions = {},
  ): Promise<Said> {
    const { id = newId(), hide, quote, plaintext } = options;
    const chatAddressing = group?.addressing ?? 'lid';
    const addressing = hide ? ({ phone: 'lid', lid: 'pn' } as const)[hide] : chatAddressing;
    const author = addressOf(person, addressing);
    const other = addressing === 'lid' ? 'pn' : 'lid';
    const attrs: Attributes = {
      id,
      t: options.timestamp ?? unixNow(),
      type: 'text',
      notify: person.name,
      from: group?.jid ?? author,
      ...(group && { participant: author, addressing_mode: addressing }),
      ...(!hide && { [`${group ? 'participant' : 'sender'}_${other}`]: addressOf(person, other) }),
      ...options.attrs,
    };
    const mentions = [...(options.mentionBot ? [this.#world.bot] : []), ...(options.mentions ?? [])];
    const message = compose(content, { addressing: chatAddressing, mentions, quote, expiration: group?.ephemeral });
    const chat = String(attrs.from);
    const key = { remoteJid: chat, id, fromMe: person === this.#world.bot, ...(group && { participant: author }) };
    const said = { id, key, chat, author, message, retries: 0 };
    const outgoing = { said, person, group: group?.jid, attrs, plaintext };
    const tokens = options.withToken ? [node('tctoken', {}, this.#world.tokens.issue(person))] : [];
    this.#post(outgoing, [...(await this.#body(outgoing)), ...tokens]);
    this.#byId.set(id, outgoing);
    return said;
  }

  /** Encrypts anew by default, so that the copy gets past Signal and reaches the bot's own code. */
  async redeliver(id: string, { sameCiphertext = false } = {}): Promise<void> {
    const outgoing = this.#find(id);
    this.#post(outgoing, sameCiphertext ? outgoing.stanza?.content : await this.#body(outgoing));
  }

  said(id: string): Said {
    return this.#find(id).said;
  }

  #find(id: string): Outgoing {
    return required(this.#byId.get(id), `message with the id ${id}`);
  }

  async #body({ said, person, group, plaintext }: Outgoing): Promise<BinaryNode[]> {
    if (plaintext) return [node('plaintext', {}, proto.Message.encode(said.message).finish())];
    return required(this.#world.link, 'paired bot to encrypt for').encrypt(person, said.author, said.message, group);
  }

  #post(outgoing: Outgoing, body: BinaryNode['content']): void {
    const { said, person, group } = outgoing;
    let retryWanted = false;
    outgoing.stanza = node('message', outgoing.attrs, body);
    this.#world.mailbox.post(outgoing.stanza, async ({ tag, attrs }) => {
      const { link } = this.#world;
      if (tag === 'receipt' && attrs.type === 'retry') retryWanted = true;
      else if (!attrs.error) said.acknowledgedAt ??= Date.now();
      else if (!retryWanted || !link) said.refusedWith = Number(attrs.error);
      else this.#post(outgoing, await link.encryptAgain(person, said.author, said.message, ++said.retries, group));
    });
  }
}
