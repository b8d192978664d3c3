import { OperatorError } from '../base/errors.ts';
import type { ChatParts } from '../chat/parts.ts';
import { gatewayPhrases } from './phrases/gateway.ts';

const LASTING_TURNS = 3;
const LASTING_MS = 5 * 60_000;

/** A failure that a back end knows will not pass soon, such as a revoked key. */
export class LastingFailure extends OperatorError {}

/** Tells the owners, once and in private, that the AI is down. Stored, so that a restart does not tell them again. */
export class Alerts {
  constructor(private readonly parts: Pick<ChatParts, 'db' | 'log' | 'fullDisk' | 'outbox'>) {}

  /** Any other error than a `LastingFailure` has to prove that it lasts. Never throws. */
  failed(error: OperatorError): void {
    const { db, log, outbox } = this.parts;
    try {
      const now = Date.now();
      db.run('INSERT INTO ai_outage (id, since) VALUES (1, ?) ON CONFLICT DO UPDATE SET turns = turns + 1', now);
      const isLasting =
        error instanceof LastingFailure ||
        db.get('SELECT 1 FROM ai_outage WHERE turns >= ? AND since <= ?', LASTING_TURNS, now - LASTING_MS);
      if (isLasting && outbox.reachesOwners && db.run('UPDATE ai_outage SET told = 1 WHERE NOT told'))
        outbox.notifyOwners(gatewayPhrases.alert(error.phrase));
    } catch (cause) {
      log.warn(gatewayPhrases.alertFailed, cause);
    }
  }

  recovered(): void {
    const { db, fullDisk } = this.parts;
    if (db.get('SELECT 1 FROM ai_outage')) fullDisk.note(() => db.run('DELETE FROM ai_outage'));
  }
}
