import type { BinaryNode } from '@whiskeysockets/baileys';
import type { Connection } from './connection.ts';
import { node, SERVER_JID } from './stanzas.ts';

/** Called with the bot's `receipt` or `ack` for a stanza. */
type OnAnswer = (answer: BinaryNode) => unknown;

const keyOf = (tag?: string, chat?: string, participant?: string, id?: string): string =>
  [tag, chat, participant, id].join('/');

/** Keeps each stanza for the bot until the bot acknowledges it, and sends what is left at every login. */
export class Mailbox {
  readonly #waiting = new Map<string, { stanza: BinaryNode; onAnswer?: OnAnswer }>();
  #connection: Connection | undefined;

  get size(): number {
    return this.#waiting.size;
  }

  get online(): boolean {
    return this.#connection?.isOpen ?? false;
  }

  post(stanza: BinaryNode, onAnswer?: OnAnswer): void {
    const { from, participant, id } = stanza.attrs;
    this.#waiting.set(keyOf(stanza.tag, from, participant, id), { stanza, onAnswer });
    this.#connection?.send(stanza);
  }

  open(connection: Connection, withMarker: boolean): void {
    this.#connection = connection;
    for (const { stanza } of this.#waiting.values()) {
      connection.send({ ...stanza, attrs: { ...stanza.attrs, offline: '1' } });
    }
    if (withMarker) connection.send(node('ib', { from: SERVER_JID }, [node('offline', { count: this.size })]));
  }

  async answer(answer: BinaryNode): Promise<void> {
    const { to, participant, id, type } = answer.attrs;
    const key = keyOf(answer.tag === 'receipt' ? 'message' : answer.attrs.class, to, participant, id);
    const entry = this.#waiting.get(key);
    await entry?.onAnswer?.(answer);
    // A retry request acknowledges nothing. Baileys follows it with an `ack`, on which a new copy takes this one's place.
    const settled = answer.tag === 'ack' || type !== 'retry';
    if (settled && this.#waiting.get(key) === entry) this.#waiting.delete(key);
  }

  clear(): void {
    this.#waiting.clear();
  }
}
