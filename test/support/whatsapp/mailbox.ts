import type { BinaryNode } from '@whiskeysockets/baileys';
import type { Connection } from './connection.ts';
import { node, SERVER_JID, STATUS_JID } from './stanzas.ts';

/** How much of the backlog comes without being asked for. */
const PRIMER = 5;

/** Called with the bot's `receipt` or `ack` for a stanza. */
type OnAnswer = (answer: BinaryNode) => unknown;

interface Entry {
  stanza: BinaryNode;
  onAnswer?: OnAnswer;
  /** A status that the bot has answered with an error. */
  refused?: boolean;
}

interface Backlog {
  unsent: BinaryNode[];
  count: number;
  /** What has been posted since the login. */
  live: BinaryNode[];
  /** A refused status, which has come again and holds back the rest. */
  heldBy?: Entry;
  withMarker: boolean;
}

const keyOf = (tag?: string, chat?: string, participant?: string, id?: string): string =>
  [tag, chat, participant, id].join('/');

/**
 * Keeps each stanza for the bot until the bot acknowledges it. What is left at a login is announced, and handed out as
 * the bot asks for it; live stanzas wait for its end.
 */
export class Mailbox {
  readonly #waiting = new Map<string, Entry>();
  #connection: Connection | undefined;
  #backlog: Backlog | undefined;

  get size(): number {
    return this.#waiting.size;
  }

  get online(): boolean {
    return this.#connection?.isOpen ?? false;
  }

  get hasUnansweredStatus(): boolean {
    return [...this.#waiting.values()].some(({ stanza }) => stanza.tag === 'status');
  }

  post(stanza: BinaryNode, onAnswer?: OnAnswer): void {
    const { from, participant, id } = stanza.attrs;
    this.#waiting.set(keyOf(stanza.tag, from, participant, id), { stanza, onAnswer });
    if (this.#backlog) this.#backlog.live.push(stanza);
    else this.#connection?.send(stanza);
  }

  open(connection: Connection, withMarker: boolean): void {
    const entries = [...this.#waiting.values()];
    const heldBy = entries.find(({ refused }) => refused);
    const unsent = entries.filter((entry) => entry !== heldBy).map(({ stanza }) => stanza);
    this.#connection = connection;
    this.#backlog = { unsent, count: this.size, live: [], heldBy, withMarker };
    if (this.size > 0) this.#announce('offline_preview', this.size);
    if (heldBy) this.#sendOffline(heldBy.stanza);
    else this.sendBatch(connection, PRIMER);
  }

  sendBatch(asker: Connection | undefined, count: number): void {
    const backlog = this.#backlog;
    if (!backlog || backlog.heldBy || asker !== this.#connection) return;
    for (const stanza of backlog.unsent.splice(0, count)) this.#sendOffline(stanza);
    if (backlog.unsent.length > 0) return;
    this.#backlog = undefined;
    if (backlog.withMarker) this.#announce('offline', backlog.count);
    for (const stanza of backlog.live) this.#connection?.send(stanza);
  }

  async answer(answer: BinaryNode): Promise<void> {
    const { to, participant, id, type, error } = answer.attrs;
    const key = keyOf(answer.tag === 'receipt' ? 'message' : answer.attrs.class, to, participant, id);
    const entry = this.#waiting.get(key);
    if (entry && error && to === STATUS_JID) {
      entry.refused = true;
      return;
    }
    await entry?.onAnswer?.(answer);
    // A retry request acknowledges nothing. Baileys follows it with an `ack`, on which a new copy takes this one's place.
    if (answer.tag === 'receipt' && type === 'retry') return;
    if (this.#waiting.get(key) === entry) this.#waiting.delete(key);
    if (entry && this.#backlog?.heldBy === entry) {
      this.#backlog.heldBy = undefined;
      this.sendBatch(this.#connection, PRIMER);
    }
  }

  clear(): void {
    this.#waiting.clear();
    this.#backlog = undefined;
  }

  #sendOffline(stanza: BinaryNode): void {
    this.#connection?.send({ ...stanza, attrs: { ...stanza.attrs, offline: '1' } });
  }

  #announce(tag: string, count: number): void {
    this.#connection?.send(node('ib', { from: SERVER_JID }, [node(tag, { count })]));
  }
}
