import { type BinaryNode, decodeBinaryNode, encodeBinaryNode, NOISE_WA_HEADER } from '@whiskeysockets/baileys';
import type { WebSocket } from 'ws';
import { Handshake, type NoiseSession, type ServerIdentity } from './noise.ts';
import { required } from './stanzas.ts';

const LENGTH_BYTES = 3;

export type Received = { kind: 'handshake' } | { kind: 'node'; node: BinaryNode };

/** One socket of the bot's: frames and their encryption. */
export class Connection {
  /** Stays open, but takes in nothing and says nothing. */
  deaf = false;
  readonly #socket: WebSocket;
  readonly #handshake: Handshake;
  #greeted = false;
  #session: NoiseSession | undefined;

  constructor(socket: WebSocket, identity: ServerIdentity) {
    this.#socket = socket;
    this.#handshake = new Handshake(identity);
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  get session(): NoiseSession {
    return required(this.#session, 'finished handshake');
  }

  /** Baileys sends one frame to a WebSocket message. */
  async receive(data: Buffer): Promise<Received | undefined> {
    if (!this.#greeted) {
      this.#greeted = true;
      this.#sendFrame(this.#handshake.answerHello(data.subarray(NOISE_WA_HEADER.length + LENGTH_BYTES)));
      return undefined;
    }
    const frame = data.subarray(LENGTH_BYTES);
    if (!this.#session) {
      this.#session = this.#handshake.finish(frame);
      return { kind: 'handshake' };
    }
    const plain = this.#session.inbound.decrypt(frame);
    return this.deaf ? undefined : { kind: 'node', node: await decodeBinaryNode(plain) };
  }

  send(stanza: BinaryNode): void {
    if (this.isOpen && !this.deaf) this.#sendFrame(this.session.outbound.encrypt(encodeBinaryNode(stanza)));
  }

  endWith(stanza: BinaryNode): void {
    this.send(stanza);
    this.#socket.close();
  }

  drop(): void {
    this.#socket.terminate();
  }

  #sendFrame(frame: Uint8Array): void {
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUIntBE(frame.length, 0, LENGTH_BYTES);
    this.#socket.send(Buffer.concat([length, frame]));
  }
}
