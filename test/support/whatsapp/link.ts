import { type BinaryNode, proto } from '@whiskeysockets/baileys';
import type { NoiseSession } from './noise.ts';
import { botDevice, type Person } from './people.ts';
import { Phone } from './signal.ts';
import { node, required } from './stanzas.ts';

/** What the bot told the server when it was paired, in base64. All of it is public. */
export interface Registration {
  clientKey: string;
  payload: string;
}

/** One pairing of the bot: its public keys, and everyone's Signal state with it. Pairing again starts afresh. */
export class Link {
  readonly registration: Registration;
  readonly noiseKey: Buffer;
  readonly preKeys: BinaryNode[] = [];
  readonly #botJid: string;
  readonly #identity: BinaryNode[];
  readonly #phones = new Map<Person, Phone>();
  /** The id under which each person last started a session; the bot files sessions by it. */
  readonly #sessionIds = new Map<Person, string>();
  readonly #sharedSenderKeys = new Set<string>();

  /** A pairing with an earlier server. Every phone has lost its sessions since. */
  static resume(bot: Person, { clientKey, payload }: Registration): Link {
    return new Link(bot, {
      clientKey: Buffer.from(clientKey, 'base64'),
      payload: proto.ClientPayload.decode(Buffer.from(payload, 'base64')),
    });
  }

  constructor(bot: Person, { clientKey, payload }: Pick<NoiseSession, 'clientKey' | 'payload'>) {
    const encoded = Buffer.from(proto.ClientPayload.encode(payload).finish());
    this.registration = { clientKey: clientKey.toString('base64'), payload: encoded.toString('base64') };
    const keys = required(payload.devicePairingData, 'registration data');
    const field = (tag: string, bytes?: Uint8Array | null): BinaryNode => node(tag, {}, required(bytes, tag));
    this.noiseKey = clientKey;
    this.#botJid = botDevice(bot.lid);
    this.#identity = [
      field('registration', keys.eRegid),
      field('identity', keys.eIdent),
      node('skey', {}, [field('id', keys.eSkeyId), field('value', keys.eSkeyVal), field('signature', keys.eSkeySig)]),
    ];
  }

  phoneOf(person: Person): Phone {
    const phone = this.#phones.get(person) ?? new Phone(this.#botJid);
    this.#phones.set(person, phone);
    return phone;
  }

  /** The `enc` nodes of a message that `person` sends under the id `author`. */
  async encrypt(person: Person, author: string, message: proto.IMessage, group?: string): Promise<BinaryNode[]> {
    if (!group) return [await this.#encryptDirect(person, author, message)];
    const phone = this.phoneOf(person);
    const parts: BinaryNode[] = [];
    if (!this.#sharedSenderKeys.has(`${group}/${author}`)) {
      this.#sharedSenderKeys.add(`${group}/${author}`);
      parts.push(await this.#encryptDirect(person, author, await phone.senderKey(group, author)));
    }
    return [...parts, await phone.encryptForGroup(group, author, message)];
  }

  /** A phone answers a retry request in a new session, with its sender key attached. */
  async encryptAgain(
    person: Person,
    author: string,
    message: proto.IMessage,
    retry: number,
    group?: string,
  ): Promise<BinaryNode[]> {
    this.#sessionIds.delete(person);
    const senderKey = group ? await this.phoneOf(person).senderKey(group, author) : {};
    return [await this.#encryptDirect(person, author, { ...message, ...senderKey }, retry)];
  }

  async #encryptDirect(person: Person, author: string, message: proto.IMessage, retry?: number): Promise<BinaryNode> {
    const phone = this.phoneOf(person);
    if (this.#sessionIds.get(person) !== author) {
      this.#sessionIds.set(person, author);
      await phone.startSession([...this.#identity, ...this.preKeys.splice(0, 1)]);
    }
    return phone.encrypt(message, retry);
  }
}
