import { type BinaryNode, getBinaryNodeChild } from '@whiskeysockets/baileys';
import type { WebSocket } from 'ws';
import { Connection } from './connection.ts';
import type { FromBot } from './from-bot.ts';
import { Link } from './link.ts';
import type { Media } from './media.ts';
import { createServerIdentity } from './noise.ts';
import { Pairing } from './pairing.ts';
import { botDevice } from './people.ts';
import { answerQuery, topicOf } from './queries.ts';
import { failure, firstChild, node, required, streamError, unixNow } from './stanzas.ts';
import type { ToBot } from './to-bot.ts';
import type { Worker } from './worker.ts';
import type { World } from './world.ts';

export interface Presence {
  /** Undefined for `available` and `unavailable`. */
  chat?: string;
  state?: string;
}

interface Parts {
  world: World;
  worker: Worker;
  media: Media;
  toBot: ToBot;
  fromBot: FromBot;
}

/** Admits the bot's sockets, and hands each stanza to the part that it is for. */
export class Gateway {
  readonly presences: Presence[] = [];
  readonly received: BinaryNode[] = [];
  /** The web version that each socket announced. */
  readonly versions: string[] = [];
  logins = 0;
  pairing: Pairing | undefined;
  #latest: Connection | undefined;
  #loggedIn: Connection | undefined;
  readonly #identity = createServerIdentity();
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  get connection(): Connection {
    return required(this.#latest, 'socket from the bot');
  }

  accept(socket: WebSocket): void {
    const { worker } = this.#parts;
    const connection = new Connection(socket, this.#identity);
    socket.on('error', (error) => worker.fail(error));
    // Behind the frames that came before it.
    socket.on('close', () => worker.background(() => worker.wake()));
    socket.on('message', (data: Buffer) =>
      worker.background(async () => {
        const received = await connection.receive(data);
        if (received?.kind === 'handshake') this.#admit(connection);
        if (received?.kind === 'node') await this.#route(connection, received.node);
      }),
    );
  }

  unlink(): void {
    this.#parts.world.link = undefined;
    this.#parts.world.mailbox.clear();
    this.#loggedIn?.endWith(streamError(401));
  }

  #admit(connection: Connection): void {
    const { bot, faults, link } = this.#parts.world;
    const { clientKey, payload } = connection.session;
    const version = payload.userAgent?.appVersion;
    this.versions.push([version?.primary, version?.secondary, version?.tertiary].join('.'));
    this.#latest = connection;
    if (faults.refuseLogin) connection.endWith(failure(faults.refuseLogin));
    else if (payload.devicePairingData) this.pairing = new Pairing(connection, bot);
    else if (!link?.noiseKey.equals(clientKey)) connection.endWith(failure(401));
    else {
      this.#loggedIn?.endWith(streamError(440));
      this.#loggedIn = connection;
      connection.send(node('success', { t: unixNow(), lid: botDevice(bot.lid) }));
    }
  }

  async #route(connection: Connection, stanza: BinaryNode): Promise<void> {
    const { world, media, toBot, fromBot } = this.#parts;
    const { tag, attrs } = stanza;
    const batch = getBinaryNodeChild(stanza, 'offline_batch');
    this.received.push(stanza);
    if (tag === 'iq') await this.#onQuery(connection, stanza);
    else if (tag === 'message') await fromBot.receive(connection, stanza);
    else if (batch) world.mailbox.sendBatch(connection, Number(batch.attrs.count));
    else if (tag === 'presence') this.presences.push({ state: attrs.type });
    else if (tag === 'chatstate') this.presences.push({ chat: attrs.to, state: firstChild(stanza)?.tag });
    else if (tag === 'receipt' && attrs.type === 'server-error') {
      connection.send(media.answerReupload(stanza, toBot.said(attrs.id ?? '').message));
    } else if (tag === 'receipt' || tag === 'ack') await world.mailbox.answer(stanza);
  }

  async #onQuery(connection: Connection, iq: BinaryNode): Promise<void> {
    const { world, media } = this.#parts;
    const request = firstChild(iq);
    if (iq.attrs.type === 'get' || iq.attrs.type === 'set') connection.send(await answerQuery(world, media.host, iq));
    switch (topicOf(iq)) {
      case 'md/link_code_companion_reg':
        if (request && !world.faults.refusePairingCode) this.pairing?.stages.set(request.attrs.stage, request);
        break;
      case 'result/pair-device-sign':
        this.unlink();
        world.link = new Link(world.bot, connection.session);
        connection.endWith(streamError(515));
        break;
      case 'md/remove-companion-device':
        this.unlink();
        break;
      case 'passive/active':
        if (!connection.isOpen) break;
        this.logins++;
        world.mailbox.open(connection, !world.faults.withholdOfflineMarker);
        break;
    }
  }
}
