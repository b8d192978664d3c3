import type { Settings } from '../base/config/settings.ts';
import { OperatorError } from '../base/errors.ts';
import type { Log } from '../base/log.ts';
import type { Database } from '../base/store/database.ts';
import type { FullDisk } from '../base/store/full-disk.ts';
import type { Channel, ChannelName } from '../chat/channel.ts';
import type { Chats } from '../chat/chats.ts';
import type { Outbox } from '../chat/outbox/outbox.ts';
import type { People } from '../chat/people.ts';
import { gatewayPhrases } from './phrases/gateway.ts';

const LASTING_TURNS = 3;
const LASTING_MS = 5 * 60_000;

/** A failure that a back end knows will not pass soon, such as a revoked key. */
export class LastingFailure extends OperatorError {}

export interface AlertParts {
  readonly db: Database;
  readonly settings: Settings;
  readonly log: Log;
  readonly fullDisk: FullDisk;
  readonly channels: ReadonlyMap<ChannelName, Channel>;
  readonly people: People;
  readonly chats: Chats;
  readonly outbox: Outbox;
}

/** Tells the owners, once and in private, that the AI is down. Stored, so that a restart does not tell them again. */
export class Alerts {
  constructor(private readonly parts: AlertParts) {}

  /** Any other error than a `LastingFailure` has to prove that it lasts. Never throws. */
  failed(error: OperatorError): void {
    const { db, settings, log, channels, outbox } = this.parts;
    try {
      const now = Date.now();
      db.run('INSERT INTO ai_outage (id, since) VALUES (1, ?) ON CONFLICT DO UPDATE SET turns = turns + 1', now);
      const isLasting =
        error instanceof LastingFailure ||
        db.get('SELECT 1 FROM ai_outage WHERE turns >= ? AND since <= ?', LASTING_TURNS, now - LASTING_MS);
      const owners = new Set(settings.OWNER_NUMBERS);
      if (!isLasting || owners.size === 0 || !channels.has('whatsapp')) return;
      if (!db.run('UPDATE ai_outage SET told = 1 WHERE NOT told')) return;
      for (const phone of owners) outbox.notify(this.#chatWith(phone), gatewayPhrases.alert(error.phrase));
    } catch (cause) {
      log.warn(gatewayPhrases.alertFailed, cause);
    }
  }

  recovered(): void {
    const { db, fullDisk } = this.parts;
    if (db.get('SELECT 1 FROM ai_outage')) fullDisk.note(() => db.run('DELETE FROM ai_outage'));
  }

  #chatWith(phone: string): number {
    const { people, chats } = this.parts;
    const address = `${phone}@s.whatsapp.net`;
    const owner = people.resolve('whatsapp', { addresses: [address], phone });
    return chats.privateWith(owner, address).id;
  }
}
