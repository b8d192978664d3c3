import {
  addTransactionCapability,
  type BinaryNode,
  BufferJSON,
  DEFAULT_CONNECTION_CONFIG,
  encodeBigEndian,
  encodeWAMessage,
  getNextPreKeys,
  initAuthCreds,
  KEY_BUNDLE_TYPE,
  parseAndInjectE2ESessions,
  proto,
  type SignalKeyStore,
  unpadRandomMax16,
  xmppPreKey,
  xmppSignedPreKey,
} from '@whiskeysockets/baileys';
import { pino } from 'pino';
import { node, required } from './stanzas.ts';

export const silentLogger = pino({ level: 'silent' }, { write() {} });

/** Values are stored as text, so that no caller shares an object with the store. */
export function memoryKeyStore(): SignalKeyStore {
  const values = new Map<string, string>();
  return {
    get(type, ids) {
      const known = ids.filter((id) => values.has(`${type}/${id}`));
      return Object.fromEntries(
        known.map((id) => [id, JSON.parse(values.get(`${type}/${id}`) ?? '', BufferJSON.reviver)]),
      );
    },
    set(changes) {
      for (const [type, entries] of Object.entries(changes)) {
        for (const [id, value] of Object.entries(entries)) {
          if (value) values.set(`${type}/${id}`, JSON.stringify(value, BufferJSON.replacer));
          else values.delete(`${type}/${id}`);
        }
      }
    },
  };
}

const decode = (padded: Uint8Array): proto.Message => proto.Message.decode(unpadRandomMax16(padded));

/** The Signal state of one phone. It only ever talks to the bot. */
export class Phone {
  readonly #creds = initAuthCreds();
  readonly #keys = addTransactionCapability(memoryKeyStore(), silentLogger, {
    maxCommitRetries: 1,
    delayBetweenTriesMs: 0,
  });
  readonly #auth = { creds: this.#creds, keys: this.#keys };
  readonly #signal = DEFAULT_CONNECTION_CONFIG.makeSignalRepository(this.#auth, silentLogger);
  readonly #bot: string;

  constructor(botJid: string) {
    this.#bot = botJid;
  }

  get registration(): BinaryNode {
    return node('registration', {}, encodeBigEndian(this.#creds.registrationId));
  }

  /** What the bot needs to start a session with this phone. */
  async keyBundle(): Promise<BinaryNode[]> {
    const { update, preKeys } = await getNextPreKeys(this.#auth, 1);
    Object.assign(this.#creds, update);
    return [
      this.registration,
      node('type', {}, KEY_BUNDLE_TYPE),
      node('identity', {}, this.#creds.signedIdentityKey.public),
      xmppSignedPreKey(this.#creds.signedPreKey),
      ...Object.entries(preKeys).map(([id, pair]) => xmppPreKey(pair, Number(id))),
    ];
  }

  async startSession(botBundle: BinaryNode[]): Promise<void> {
    const list = node('list', {}, [node('user', { jid: this.#bot }, botBundle)]);
    await parseAndInjectE2ESessions(node('iq', {}, [list]), this.#signal);
  }

  async encrypt(message: proto.IMessage, retry?: number): Promise<BinaryNode> {
    const { type, ciphertext } = await this.#signal.encryptMessage({ jid: this.#bot, data: encodeWAMessage(message) });
    return node('enc', { v: 2, type, count: retry }, ciphertext);
  }

  async decrypt({ attrs, content }: BinaryNode): Promise<proto.Message> {
    const type = attrs.type === 'pkmsg' ? 'pkmsg' : 'msg';
    return decode(await this.#signal.decryptMessage({ jid: this.#bot, type, ciphertext: content as Uint8Array }));
  }

  /** The message part that lets the bot read what `author` says in `group` from now on. */
  async senderKey(group: string, author: string): Promise<proto.IMessage> {
    const key = await this.#signal.getSenderKeyDistributionMessage({ group, meId: author });
    return { senderKeyDistributionMessage: { groupId: group, axolotlSenderKeyDistributionMessage: key } };
  }

  async encryptForGroup(group: string, author: string, message: proto.IMessage): Promise<BinaryNode> {
    const data = encodeWAMessage(message);
    const { ciphertext } = await this.#signal.encryptGroupMessage({ group, meId: author, data });
    return node('enc', { v: 2, type: 'skmsg' }, ciphertext);
  }

  async learnSenderKey(item: proto.Message.ISenderKeyDistributionMessage): Promise<void> {
    await this.#signal.processSenderKeyDistributionMessage({ authorJid: this.#bot, item });
  }

  async decryptFromGroup(group: string, { content }: BinaryNode): Promise<proto.Message> {
    const msg = required(content, 'ciphertext') as Uint8Array;
    return decode(await this.#signal.decryptGroupMessage({ group, authorJid: this.#bot, msg }));
  }
}
