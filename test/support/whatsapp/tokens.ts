import { createHmac, randomBytes } from 'node:crypto';
import { deflateSync } from 'node:zlib';
import { type BinaryNode, getBinaryNodeChildBuffer, proto } from '@whiskeysockets/baileys';
import type { Person } from './people.ts';
import { node, notification, unixNow } from './stanzas.ts';

/** What lets a private message of the bot's through while `faults.requireToken` is on. */
export class Tokens {
  readonly salt = randomBytes(32);
  readonly #given = new Map<Person, Buffer>();

  issue(person: Person): Buffer {
    const token = randomBytes(16);
    this.#given.set(person, token);
    return token;
  }

  /** The notification with which `person` gives the bot a token. */
  give(person: Person, timestamp = unixNow()): BinaryNode {
    const token = this.issue(person);
    const tokens = node('tokens', {}, [node('token', { type: 'trusted_contact', t: timestamp }, token)]);
    return notification('privacy_token', [tokens], { from: person.lid });
  }

  /** The history sync in which the bot's phone shares the salt, as field 19. */
  historySync(): proto.IMessage {
    const syncType = proto.HistorySync.HistorySyncType.INITIAL_BOOTSTRAP;
    const history = proto.HistorySync.encode({ syncType }).uint32(0x9a).bytes(this.salt).finish();
    return {
      protocolMessage: {
        type: proto.Message.ProtocolMessage.Type.HISTORY_SYNC_NOTIFICATION,
        historySyncNotification: {
          syncType: Number(syncType),
          initialHistBootstrapInlinePayload: deflateSync(history),
        },
      },
    };
  }

  admit(message: BinaryNode, to: Person): boolean {
    const carries = (tag: string, token: Buffer | undefined): boolean =>
      token?.equals(getBinaryNodeChildBuffer(message, tag) ?? Buffer.alloc(0)) ?? false;
    const derived = createHmac('sha256', this.salt).update(to.lid).digest();
    return carries('tctoken', this.#given.get(to)) || carries('cstoken', derived);
  }
}
